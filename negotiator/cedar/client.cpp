#include "negotiator/cedar/client.hpp"

#include <fmt/core.h>

#include "negotiator/cedar/net/text.hpp"
#include "negotiator/cedar/security/authentication.hpp"
#include "negotiator/cedar/wire/channel.hpp"
#include "negotiator/cedar/wire/commands.hpp"
#include "negotiator/cedar/wire/dial.hpp"
#include "negotiator/cedar/wire/version.hpp"

namespace parley::cedar {
namespace {

constexpr std::size_t kMaxDaemons = 4096;
constexpr std::size_t kMaxSessionsPerDaemon = 4;
constexpr std::chrono::hours kStrangerTime{1};

Attributes opening_for(const Call& call) {
  Attributes opening;
  opening.set_integer("Command", call.command)
      .set_text("RemoteVersion", condor_version())
      .set_text("ConnectSinful", call.address.text());
  return opening;
}

Task<Attributes> open_with(Stream& stream, const Attributes& opening) {
  stream.channel().begin_handshake();
  stream.put_int(command::kAuthenticate);
  opening.put(stream.channel());
  co_await stream.exchange();
  co_return Attributes::get(stream.channel());
}

/// False if the server does not know the session, and so closes the connection.
Task<bool> resume(Stream& stream, const Call& call, const Session& session) {
  Attributes opening = opening_for(call);
  opening.set_text("UseSession", "YES")
      .set_text("Sid", session.id)
      .set_boolean("ResumeResponse", true)
      .set_text("Nonce", to_base64(random_bytes(33)));
  if (!session.key.empty()) opening.set_text("CryptoMethods", "AES");
  const Attributes reply = co_await open_with(stream, opening);
  stream.channel().end_handshake(session.key);
  co_return reply.is("ReturnCode", "AUTHORIZED");
}

Attributes offer_for(const Call& call, const Security& security, const KeyExchange& keys) {
  const Policy policy = security.calling.raised();
  Attributes offer = opening_for(call);
  // Methods that Parley lacks are offered too, though never tried: only so does the server name them.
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
  // Lets a tool without credentials read over an encrypted connection. A negotiator always needs a name.
  if (security.role == Role::tool)
    offer.set_text("AuthenticationNew", name_of(security.calling.authentication));
  return offer;
}

std::string advice(const Security& security, std::string_view failures) {
  const std::string reasons = failures.empty() ? fmt::format("it allows none of {}", security.calling.methods)
                                               : std::string{failures};
  return fmt::format(
      "cannot authenticate ({}). Parley has FS and IDTOKENS: allow IDTOKENS in the "
      "SEC_*_AUTHENTICATION_METHODS of both sides, run `condor_token_create -identity {}@{}` "
      "on the central manager, and save the token in {}",
      reasons, security.role == Role::tool ? "USER" : "condor", security.keyring.trust_domain,
      security.keyring.token_folders.front().native());
}

std::string agree_on_key(const Channel& channel, const Policy& policy, const Attributes& terms,
                         const KeyExchange& keys) {
  if (!terms.has("ECDHPublicKey")) {
    if (policy.requires_key()) channel.fail("it declines AES encryption, which the configuration requires");
    if (terms.is("Encryption", "YES") || terms.is("Integrity", "YES")) channel.fail("it lacks AES with ECDH");
    return {};
  }
  auto key = keys.agree(terms.text("ECDHPublicKey"));
  if (!key) channel.fail("its public key is malformed");
  return std::move(*key);
}

Task<Session> make_session(Stream& stream, const Call& call, const Security& security) {
  Channel& channel = stream.channel();
  const Policy policy = security.role == Role::tool ? security.calling : security.calling.raised();
  const KeyExchange keys;
  const Attributes offer = offer_for(call, security, keys);
  Attributes terms;
  try {
    terms = co_await open_with(stream, offer);
  } catch (const Error& error) {
    if (!std::string_view{error.what()}.ends_with(kClosedByPeer)) throw;
    throw Error{fmt::format("{}, as a daemon does whose SEC_* settings conflict with ours", error.what())};
  }
  const bool needs_name = policy.authentication == Wish::required;
  Outcome outcome;
  if (terms.is("Authentication", "YES")) {
    outcome = co_await authenticate_to_server(stream, security, terms, call.address);
    if (outcome.identity.method == Method::none && (needs_name || !terms.is("AuthRequired", "false"))) {
      channel.fail(advice(security, outcome.failures));
    }
  } else if (needs_name) {
    channel.fail("it declines authentication, which the configuration requires");
  }
  Session session{.key = agree_on_key(channel, policy, terms, keys),
                  .end = Clock::now() + shorter(policy.duration, terms, "SessionDuration"),
                  .lease = shorter(policy.lease, terms, "SessionLease")};
  channel.end_handshake(session.key);

  co_await stream.exchange();
  const Attributes verdict = Attributes::get(channel);
  if (!verdict.is("ReturnCode", "AUTHORIZED")) {
    channel.fail(fmt::format("it denies command {} to '{}'; see its ALLOW and DENY lists{}{}", call.command,
                             printable(verdict.text("User")), outcome.failures.empty() ? "" : ". ",
                             outcome.failures));
  }
  session.id = verdict.text("Sid");
  const std::string commands = verdict.text("ValidCommands");
  for (const std::string_view number : ascii::items(commands))
    session.commands.insert(to_number(number).value_or(-1));
  co_return session;
}

}  // namespace

struct Client::State {
  using Sessions = std::vector<Session>;  ///< The latest used first.

  std::shared_ptr<const Security> security;
  Cache<Sessions> sessions{kMaxDaemons};
  Cache<bool> strangers{kMaxDaemons};  ///< Daemons on this host that lack the family session.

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
    return security->family_session && strangers.find(daemon, Clock::now()) == nullptr &&
           socket.is_within_host();
  }

  /// Tries the best session that is left, or makes one. False if the connection is lost to a session that
  /// the daemon does not know.
  Task<bool> secure(Stream& stream, const Call& call, std::optional<Session>& handed) {
    const std::string daemon = call.address.text();
    bool resumed = false;
    if (handed) {
      resumed = co_await resume(stream, call, *handed);
      handed.reset();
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
      if (!resumed) strangers.put(daemon, true, Clock::now() + kStrangerTime);
    } else {
      const Session session = co_await make_session(stream, call, *security);
      keep(daemon, session);
      co_return true;
    }
    co_return resumed;
  }
};

Client::Client(std::shared_ptr<const Security> security)
    : state_{std::make_unique<State>(State{std::move(security)})} {}

Client::~Client() = default;

Task<Stream> Client::start_command(Call call) {
  const Security& security = *state_->security;
  const Deadline deadline = Clock::now() + call.timeout;
  std::optional<Session> handed = Session::from_text(security.uses_capabilities ? call.capability : "");
  for (;;) {
    Stream stream = co_await dial(call.address, security.private_network, deadline);
    stream.set_timeout(call.timeout);
    if (security.calls_bare) {
      stream.set_deadline(Deadline::max());
      stream.put_int(call.command);
      co_return stream;
    }
    stream.set_read_allowance(kHandshakeBytes);
    const bool is_secure = co_await state_->secure(stream, call, handed);
    if (!is_secure) continue;
    co_await stream.end_of_message();
    stream.set_deadline(Deadline::max());
    stream.set_read_allowance(Channel::kUnlimited);
    co_return stream;
  }
}

}  // namespace parley::cedar
