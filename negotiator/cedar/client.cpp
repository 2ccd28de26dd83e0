#include "negotiator/cedar/client.hpp"

#include <fmt/core.h>

#include <cassert>

#include "negotiator/cedar/net/text.hpp"
#include "negotiator/cedar/security/authentication.hpp"
#include "negotiator/cedar/wire/channel.hpp"
#include "negotiator/cedar/wire/commands.hpp"
#include "negotiator/cedar/wire/dial.hpp"
#include "negotiator/cedar/wire/version.hpp"
#include "negotiator/process/printable.hpp"

namespace parley::cedar {
namespace {

constexpr std::size_t kMaxDaemons = 4096;
constexpr std::size_t kMaxSessionsPerDaemon = 4;
constexpr std::chrono::hours kFamilyRetryTime{1};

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

/// Returns false if the server does not know the session. The server then closes the connection.
Task<bool> resume(Stream& stream, const Call& call, const Session& session) {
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
      "cannot authenticate ({}). Parley has FS and IDTOKENS: allow IDTOKENS in the "
      "SEC_*_AUTHENTICATION_METHODS of both sides, run `condor_token_create -identity {}@{}` "
      "on the central manager, and save the token in {}",
      reasons, security.role == Role::tool ? "USER" : "condor", security.keyring.trust_domain,
      security.keyring.token_folders.front().native());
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

Task<Session> make_session(Stream& stream, const Call& call, const Security& security) {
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
    result = co_await authenticate_to_server(stream, security, negotiated, call.address);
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
    channel.fail(fmt::format("it denies command {} to '{}'; see its ALLOW and DENY lists{}{}", call.command,
                             printable_excerpt(verdict.text("User")), result.failures.empty() ? "" : ". ",
                             result.failures));
  }
  session.id = verdict.text("Sid");
  const std::string commands = verdict.text("ValidCommands");
  for (const std::string_view number : ascii::items(commands))
    session.commands.insert(to_number(number).value_or(-1));
  co_return session;
}

}  // namespace

struct Client::State {
  using Sessions = std::vector<Session>;  ///< The most recently used comes first.

  std::shared_ptr<const Security> security;
  ExpiringCache<Sessions> sessions{kMaxDaemons};
  /// Daemons on this host that did not know the session which condor_master gives to all its children.
  ExpiringCache<bool> no_family_session{kMaxDaemons};

  [[nodiscard]] std::optional<Session> find(const std::string& daemon, int command) const {
    if (const Sessions* known = sessions.find(daemon, Clock::now())) {
      for (const Session& session : *known) {
        if (session.commands.contains(command) && session.end > Clock::now()) return session;
      }
    }
    return std::nullopt;
  }

  void keep(const std::string& daemon, const Session& session) {
    Sessions kept{session};
    if (const Sessions* known = sessions.find(daemon, Clock::now())) {
      for (const Session& other : *known) {
        if (other.id != session.id && kept.size() < kMaxSessionsPerDaemon) kept.push_back(other);
      }
    }
    sessions.put(daemon, std::move(kept), session.expiry(Clock::now()));
  }

  [[nodiscard]] bool may_be_family(const std::string& daemon, const Socket& socket) const {
    return security->family_session && no_family_session.find(daemon, Clock::now()) == nullptr &&
           socket.is_within_host();
  }

  /// Resumes the capability's session, else a cached one, else the family session; without any, it makes one.
  /// If the daemon does not know the session, it is forgotten and the result is false: dial again then.
  Task<bool> secure(Stream& stream, const Call& call, std::optional<Session>& capability) {
    const std::string daemon = call.address.text();
    bool resumed = false;
    if (capability) {
      resumed = co_await resume(stream, call, *capability);
      capability.reset();
    } else if (const auto known = find(daemon, call.command)) {
      try {
        resumed = co_await resume(stream, call, *known);
      } catch (const Error&) {
        sessions.erase(daemon);  // An old daemon just hangs up on a session that it does not know.
        throw;
      }
      resumed ? keep(daemon, *known) : sessions.erase(daemon);
    } else if (may_be_family(daemon, stream.socket())) {
      resumed = co_await resume(stream, call, *security->family_session);
      if (!resumed) no_family_session.put(daemon, true, Clock::now() + kFamilyRetryTime);
    } else {
      const Session session = co_await make_session(stream, call, *security);
      keep(daemon, session);
      co_return true;
    }
    co_return resumed;
  }
};

Client::Client(std::shared_ptr<const Security> security)
    : state_{std::make_unique<State>(State{std::move(security)})} {
  assert(state_->security);
}

Client::~Client() = default;

Task<Stream> Client::start_command(Call call) {
  const Security& security = *state_->security;
  const Deadline deadline = Clock::now() + call.timeout;
  std::optional<Session> capability = Session::from_text(security.uses_capabilities ? call.capability : "");
  for (;;) {
    Stream stream = co_await dial(call.address, security.private_network, deadline);
    stream.set_timeout(call.timeout);
    if (security.skips_handshake) {
      stream.set_deadline(Deadline::max());
      stream.put_int(call.command);
      co_return stream;
    }
    stream.set_read_allowance(kHandshakeBytes);
    const bool is_secure = co_await state_->secure(stream, call, capability);
    if (!is_secure) continue;
    co_await stream.end_of_message();
    stream.set_deadline(Deadline::max());
    stream.set_read_allowance(Channel::kUnlimited);
    co_return stream;
  }
}

}  // namespace parley::cedar
