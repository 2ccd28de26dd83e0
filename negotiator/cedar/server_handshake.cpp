#include "negotiator/cedar/server_handshake.hpp"

#include <fmt/core.h>

#include <cassert>
#include <ctime>

#include "classad/literal_text.hpp"
#include "negotiator/cedar/net/text.hpp"
#include "negotiator/cedar/security/authentication.hpp"
#include "negotiator/cedar/security/host_names.hpp"
#include "negotiator/cedar/wire/channel.hpp"
#include "negotiator/cedar/wire/commands.hpp"
#include "negotiator/cedar/wire/dial.hpp"
#include "negotiator/cedar/wire/version.hpp"
#include "negotiator/process/printable.hpp"

namespace parley::cedar {
namespace {

using namespace std::chrono_literals;

/// A server keeps a session a little longer than its client does.
constexpr auto kSessionGrace = 20s;

NegotiatedPolicy decide_terms(const Channel& channel, const Security& security, Level level,
                              const HandshakeAd& offer) {
  SecurityPolicy own = security.policy(level);
  const std::string dropped = drop_unusable_methods(own.methods, security, offer);
  try {
    return reconcile(own, offer);
  } catch (const Error& error) {
    channel.fail(dropped.empty() ? error.what() : fmt::format("{} ({})", error.what(), dropped));
  }
}

HandshakeAd policy_ad(const NegotiatedPolicy& negotiated, const Security& security) {
  const std::string_view encrypts = negotiated.encrypts ? "YES" : "NO";
  HandshakeAd ad;
  ad.set_text("Enact", "YES")
      .set_text("Authentication", negotiated.methods.empty() ? "NO" : "YES")
      .set_text("Encryption", encrypts)
      .set_text("Integrity", encrypts)
      .set_text("SessionDuration", std::to_string(negotiated.duration.count()))
      .set_integer("SessionLease", negotiated.lease.count())
      .set_text("RemoteVersion", condor_version());
  if (negotiated.encrypts) ad.set_text("CryptoMethods", "AES").set_text("CryptoMethodsList", "AES");
  if (negotiated.methods.empty()) return ad;
  ad.set_text("AuthMethodsList", negotiated.methods)
      .set_text("AuthMethods", cut(negotiated.methods, ',').first)
      .set_boolean("AuthRequired", negotiated.must_authenticate)
      .set_text("TrustDomain", security.keyring.trust_domain);
  if (list_has(negotiated.methods, name_of(Method::token)))
    ad.set_text("IssuerKeys", security.keyring.key_names());
  return ad;
}

Levels levels_where(bool (*holds)(Level)) {
  Levels levels;
  for (const Level level : kLevels) {
    if (holds(level)) levels.add(level);
  }
  return levels;
}

bool is_for_administrators(Level level) {
  return implies(Level::administrator, level);
}

/// Whether the caller would be given the same identity now. Its token may have expired or been revoked, the
/// token's key replaced, or the map file changed.
bool is_still_valid(const Identity& identity, const Security& security) {
  try {
    if (const auto& token = identity.token)
      return same_secret(security.keyring.accept(token->text, std::time(nullptr)).signature,
                         token->signature);
    return identity.name.empty() ||
           security.name_map.look_up(identity.method, identity.name) == identity.mapped;
  } catch (const Error&) {
    return false;
  }
}

/// A daemon of HTCondor 23 keeps offering its master's family session until it gets DC_INVALIDATE_KEY at its
/// own command port. That is sent only to the caller's IP address, which is on this host.
Task<> invalidate_family_session(const HandshakeAd& opening, const std::string& caller, Deadline deadline) {
  try {
    const Address named = Address::parse(opening.text("ServerCommandSock"));
    const std::vector<Endpoint> endpoints = named.endpoints(named.private_network);
    const auto own = std::ranges::find(endpoints, caller, &Endpoint::host);
    if (own == endpoints.end()) co_return;
    const Address address{own->host, own->port, named.shared_port_name};
    const NetworkSettings network;
    Stream stream = co_await dial(address, network, deadline);
    stream.put_int(command::kInvalidateSession);
    stream.put_string(
        fmt::format("{}\n[ ConnectSinful = {} ]", printable_excerpt(opening.text("Sid")),
                    classad::old_string_literal(printable_excerpt(opening.text("ConnectSinful"), 1000))));
    stream.end_message();
    co_await stream.flush();
  } catch (const Error&) {
    co_return;  // Later releases of HTCondor refuse the command, and do not need it.
  }
}

}  // namespace

struct ServerHandshake::HandshakeState {
  Stream& stream;
  std::shared_ptr<const Security> security;
  std::string own_address;
  Deadline deadline;
  Peer peer{};
  HandshakeAd opening{};
  std::int64_t command_to_authorize = 0;  ///< For condor_ping, this is the command that it asks about.
  std::vector<Level> levels{};
  Session session{};
  std::optional<Levels> granted{};  ///< The rights of a session that needs no entry in the lists.
  std::string failures{};
  std::string refusal{};
};

void ServerHandshake::set_levels(std::int64_t command, std::vector<Level> levels) {
  assert(!levels.empty());
  levels_[command] = std::move(levels);
}

void ServerHandshake::reconfigure(std::shared_ptr<const Security> security) {
  security_ = std::move(security);
  names_ = ExpiringCache<DnsResult>{kMaxRemembered};
  if (!security_->allows_remote_administration) remote_administration_ = {};
}

std::string ServerHandshake::administration_capability(std::string_view own_address) {
  if (!security_->allows_remote_administration) return {};
  std::set<std::int64_t> commands;
  for (const auto& [number, levels] : levels_) {
    if (std::ranges::any_of(levels, is_for_administrators)) commands.insert(number);
  }
  return remote_administration_.capability(own_address, commands, Clock::now());
}

Task<std::optional<AuthorizedCommand>> ServerHandshake::admit(Stream& stream, std::string own_address,
                                                              Deadline deadline) {
  Channel& channel = stream.channel();
  HandshakeState state{stream, security_, std::move(own_address), deadline};
  state.peer.address = stream.socket().remote().host;
  channel.begin_handshake();
  co_await stream.exchange();
  std::int64_t number = state.command_to_authorize = channel.get_int();
  const bool has_handshake = number == command::kAuthenticate;
  if (has_handshake) {
    state.opening = HandshakeAd::get(channel);
    number = state.opening.integer("Command").value_or(-1);
    state.command_to_authorize =
        number == command::kPing ? state.opening.integer("AuthCommand").value_or(-1) : number;
  }
  const auto levels = levels_.find(state.command_to_authorize);
  if (levels == levels_.end())
    channel.fail(fmt::format("command {} is not supported", state.command_to_authorize));
  state.levels = levels->second;

  if (!has_handshake) {
    channel.end_handshake("");
    co_await authorize(state);
  } else if (state.opening.is("UseSession", "YES")) {
    const bool resumed = co_await resume(state);
    if (!resumed) co_return std::nullopt;
  } else {
    co_await make_session(state);
  }
  co_await stream.flush();
  if (!state.refusal.empty()) channel.fail(state.refusal);
  if (has_handshake) co_await stream.end_of_message();
  co_return AuthorizedCommand{number, std::move(state.peer)};
}

Task<> ServerHandshake::make_session(HandshakeState& state) {
  Channel& channel = state.stream.channel();
  Session& session = state.session;
  const NegotiatedPolicy negotiated =
      decide_terms(channel, *state.security, state.levels.front(), state.opening);
  HandshakeAd reply = policy_ad(negotiated, *state.security);
  if (negotiated.encrypts) {
    const KeyExchange keys;
    session.key = keys.agree(state.opening.text("ECDHPublicKey")).value_or("");
    if (session.key.empty()) channel.fail("its public key is malformed");
    reply.set_text("ECDHPublicKey", keys.public_key());
  }
  reply.put(channel);
  channel.end_message();

  if (!negotiated.methods.empty()) {
    const Address own = Address::parse(state.own_address);
    const Attempt attempt{state.stream, *state.security, state.opening, own, state.deadline};
    AuthenticationResult result = co_await authenticate_client(attempt, negotiated.methods);
    session.identity = std::move(result.identity);
    if (session.identity.method == Method::none) {
      state.failures = result.failures.empty() ? "it can use none of " + negotiated.methods : result.failures;
      co_await state.stream.flush();
      if (negotiated.must_authenticate)
        channel.fail(fmt::format("it failed to authenticate ({})", state.failures));
    }
  }
  channel.end_handshake(session.key);
  co_await authorize(state);

  // A caller that resumes a session for a command without payload never shows that it has the key. So the id
  // must be unguessable, and the session is valid only for the commands of one level.
  session.id = "parley:" + to_hex(random_bytes(16));
  session.end = Clock::now() + negotiated.duration + kSessionGrace;
  session.lease = negotiated.lease + kSessionGrace;
  std::string commands;
  for (const auto& [number, levels] : levels_) {
    if (levels.front() != state.levels.front()) continue;
    session.commands.insert(number);
    add_item(commands, std::to_string(number));
  }
  HandshakeAd{}
      .set_text("ReturnCode", state.refusal.empty() ? "AUTHORIZED" : "DENIED")
      .set_text("Sid", session.id)
      .set_text("User", session.identity.user)
      .set_text("ValidCommands", commands)
      .set_boolean("TriedAuthentication", !negotiated.methods.empty())
      .put(channel);
  channel.end_message();
  if (state.refusal.empty()) sessions_.put(session.id, session, session.expiry(Clock::now()));
}

std::optional<Session> ServerHandshake::find_session(HandshakeState& state) {
  const std::string id = state.opening.text("Sid");
  for (const auto* inherited : {&state.security->master_session, &state.security->family_session}) {
    if (!*inherited || (*inherited)->id != id || !state.stream.socket().is_within_host()) continue;
    state.granted = levels_where([](Level) { return true; });
    return *inherited;
  }
  if (const Session* given = remote_administration_.find(id, Clock::now())) {
    if (!given->commands.contains(state.command_to_authorize)) return std::nullopt;
    state.granted = levels_where(is_for_administrators);
    return *given;
  }
  const Session* known = sessions_.find(id, Clock::now());
  if (known == nullptr || !known->commands.contains(state.command_to_authorize)) return std::nullopt;
  Session session = *known;
  if (!is_still_valid(session.identity, *state.security)) return std::nullopt;
  sessions_.put(id, session, session.expiry(Clock::now()));
  return session;
}

Task<bool> ServerHandshake::resume(HandshakeState& state) {
  Channel& channel = state.stream.channel();
  std::optional<Session> session = find_session(state);
  if (state.opening.is("ResumeResponse", "true")) {
    HandshakeAd reply;
    reply.set_text("ReturnCode", session ? "AUTHORIZED" : "SID_NOT_FOUND");
    if (session)
      reply.set_text("RemoteVersion", condor_version()).set_text("Nonce", to_base64(random_bytes(33)));
    reply.put(channel);
    channel.end_message();
  }
  if (!session) {
    const bool is_family =
        state.opening.text("Sid").starts_with("family:") && state.stream.socket().is_within_host();
    co_await state.stream.flush();
    if (is_family) co_await invalidate_family_session(state.opening, state.peer.address, state.deadline);
    co_return false;
  }
  state.session = std::move(*session);
  channel.end_handshake(state.session.key);
  co_await authorize(state);
  co_return true;
}

Task<> ServerHandshake::authorize(HandshakeState& state) {
  Peer& peer = state.peer;
  peer.user = state.session.identity.user;
  if (state.granted) {
    peer.rights = *state.granted;
    co_return;
  }
  const DnsResult names = co_await names_for(state);
  const Ip ip = to_ip(peer.address).value();
  peer.rights = state.security->rights(state.session, ip, names);
  if (std::ranges::any_of(state.levels, [&](Level level) { return peer.may(level); })) co_return;
  state.refusal = fmt::format("command {} is refused to {}: {}", state.command_to_authorize, peer.user,
                              state.security->why_refused(state.levels.front(), state.session, ip, names));
  if (const Identity& identity = state.session.identity;
      identity.method == Method::ssl && !identity.mapped && identity.user != kUnauthenticated)
    state.refusal +=
        fmt::format("; CERTIFICATE_MAPFILE has no line for '{}'", printable_excerpt(identity.name));
  if (!state.failures.empty()) state.refusal += fmt::format(" ({})", state.failures);
}

Task<DnsResult> ServerHandshake::names_for(HandshakeState& state) {
  const std::string& address = state.peer.address;
  if (!state.security->access.needs_names(state.peer.user)) co_return DnsResult{};
  if (const DnsResult* known = names_.find(address, Clock::now())) co_return *known;
  const std::shared_ptr<const Access> lists{state.security, &state.security->access};
  DnsResult answer = co_await host_names(lists, address, Side::server, state.deadline);
  if (state.security == security_)
    names_.put(address, answer, Clock::now() + (answer.is_complete ? 300s : 10s));
  co_return answer;
}

}  // namespace parley::cedar
