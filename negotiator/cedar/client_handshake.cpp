#include "negotiator/cedar/client_handshake.hpp"

#include <fmt/core.h>

#include "negotiator/cedar/net/text.hpp"
#include "negotiator/cedar/security/authentication.hpp"
#include "negotiator/cedar/security/host_names.hpp"
#include "negotiator/cedar/wire/channel.hpp"
#include "negotiator/cedar/wire/commands.hpp"
#include "negotiator/cedar/wire/version.hpp"
#include "negotiator/process/printable.hpp"

namespace parley::cedar {
namespace {

HandshakeAd opening_for(const Call& call) {
  HandshakeAd opening;
  opening.set_integer("Command", call.command)
      .set_text("RemoteVersion", condor_version())
      .set_text("ConnectSinful", call.address.text());
  return opening;
}

Task<HandshakeAd> open_with(Stream& stream, const HandshakeAd& opening) {
  stream.channel().begin_handshake();
  stream.put_int(command::kAuthenticate);
  opening.put(stream.channel());
  co_await stream.exchange();
  co_return HandshakeAd::get(stream.channel());
}

HandshakeAd offer_for(const Call& call, const Security& security, const KeyExchange& keys) {
  const SecurityPolicy policy = security.calling.with_implied_authentication();
  HandshakeAd offer = opening_for(call);
  // Methods that Parley lacks are offered but never tried. The server names only methods that were offered,
  // and the error message needs those names.
  offer.set_text("NewSession", "YES")
      .set_text("Enact", "NO")
      .set_text("OutgoingNegotiation", "PREFERRED")
      .set_text("Subsystem", security.role == Role::tool ? "TOOL" : "NEGOTIATOR")
      .set_text("Authentication", name_of(policy.authentication))
      .set_text("Encryption", name_of(policy.encryption))
      .set_text("Integrity", name_of(policy.integrity))
      .set_text("AuthMethods", policy.methods)
      .set_text("CryptoMethods", "AES")
      .set_text("ECDHPublicKey", keys.public_key())
      .set_text("SessionDuration", std::to_string(policy.duration.count()))
      .set_integer("SessionLease", policy.lease.count());
  // This lets a tool without credentials read over an encrypted connection. A negotiator must authenticate.
  if (security.role == Role::tool)
    offer.set_text("AuthenticationNew", name_of(security.calling.authentication));
  return offer;
}

std::string authentication_advice(const Security& security, std::string_view failures) {
  const std::string reasons = failures.empty() ? fmt::format("it allows none of {}", security.calling.methods)
                                               : std::string{failures};
  return fmt::format(
      "cannot authenticate ({}). If no other method will do, allow IDTOKENS in the "
      "SEC_*_AUTHENTICATION_METHODS of both sides, {}",
      reasons, security.how_to_get_a_token());
}

/// Of the commands that Parley sends.
Level level_needed_for(int number) {
  switch (number) {
    case command::kChildAlive:
      return Level::daemon;
    case command::kMergeSlot:
    case command::kNegotiate:
    case command::kQueryPrivateSlots:
    case command::kUpdateAccounting:
    case command::kUpdateNegotiator:
    case command::kWithdrawAccounting:
    case command::kWithdrawNegotiator:
      return Level::negotiator;
    default:
      return Level::read;
  }
}

std::string agree_on_key(const Channel& channel, const SecurityPolicy& policy, const HandshakeAd& negotiated,
                         const KeyExchange& keys) {
  if (!negotiated.has("ECDHPublicKey")) {
    if (policy.requires_key()) channel.fail("it declines AES encryption, which the configuration requires");
    if (negotiated.is("Encryption", "YES") || negotiated.is("Integrity", "YES"))
      channel.fail("it lacks AES with ECDH");
    return {};
  }
  auto key = keys.agree(negotiated.text("ECDHPublicKey"));
  if (!key) channel.fail("its public key is malformed");
  return std::move(*key);
}

}  // namespace

Task<bool> resume_session(Stream& stream, const Call& call, const Session& session) {
  HandshakeAd opening = opening_for(call);
  opening.set_text("UseSession", "YES")
      .set_text("Sid", session.id)
      .set_boolean("ResumeResponse", true)
      .set_text("Nonce", to_base64(random_bytes(33)));
  if (!session.key.empty()) opening.set_text("CryptoMethods", "AES");
  const HandshakeAd reply = co_await open_with(stream, opening);
  stream.channel().end_handshake(session.key);
  co_return reply.is("ReturnCode", "AUTHORIZED");
}

Task<> check_server(Stream& stream, const Security& security, const std::string& user, Deadline deadline) {
  const std::string address = stream.socket().remote().host;
  DnsResult names;
  if (security.servers.needs_names(user)) {
    const std::shared_ptr<const Access> lists{security.shared_from_this(), &security.servers};
    names = co_await host_names(lists, address, Side::client, deadline);
  }
  if (security.servers.admits_server(user, to_ip(address).value(), names)) co_return;
  stream.channel().fail(fmt::format("it is '{}', whom ALLOW_CLIENT and DENY_CLIENT do not admit{}",
                                    printable_excerpt(user), names.is_complete ? "" : ", while DNS fails"));
}

Task<Session> make_session(Stream& stream, const Call& call, const Security& security) {
  const Deadline deadline = Clock::now() + call.timeout;
  Channel& channel = stream.channel();
  const SecurityPolicy policy =
      security.role == Role::tool ? security.calling : security.calling.with_implied_authentication();
  const KeyExchange keys;
  const HandshakeAd offer = offer_for(call, security, keys);
  HandshakeAd negotiated;
  try {
    negotiated = co_await open_with(stream, offer);
  } catch (const ClosedByPeer& error) {
    throw Error{fmt::format("{}, as a daemon does whose SEC_* settings conflict with ours", error.what())};
  }
  const bool must_authenticate = policy.authentication == SecRequirement::required;
  AuthenticationResult result;
  if (negotiated.is("Authentication", "YES")) {
    const Attempt attempt{stream, security, negotiated, call.address, deadline};
    result = co_await authenticate_to_server(attempt);
    if (result.identity.method == Method::none &&
        (must_authenticate || !negotiated.is("AuthRequired", "false"))) {
      channel.fail(authentication_advice(security, result.failures));
    }
  } else if (must_authenticate) {
    channel.fail("it declines authentication, which the configuration requires");
  }
  Session session{.key = agree_on_key(channel, policy, negotiated, keys),
                  .end = Clock::now() + capped_by(policy.duration, negotiated, "SessionDuration"),
                  .lease = capped_by(policy.lease, negotiated, "SessionLease")};
  channel.end_handshake(session.key);

  co_await stream.exchange();
  const HandshakeAd verdict = HandshakeAd::get(channel);
  if (!verdict.is("ReturnCode", "AUTHORIZED")) {
    channel.fail(fmt::format("it denies command {0} to '{1}'; see its ALLOW_{2} and DENY_{2}{3}{4}",
                             call.command, printable_excerpt(verdict.text("User")),
                             name_of(level_needed_for(call.command)), result.failures.empty() ? "" : ". ",
                             result.failures));
  }
  co_await check_server(stream, security, result.identity.user, deadline);
  session.id = verdict.text("Sid");
  const std::string commands = verdict.text("ValidCommands");
  for (const std::string_view number : ascii::items(commands))
    session.commands.insert(to_number(number).value_or(-1));
  co_return session;
}

}  // namespace parley::cedar
