#include "negotiator/cedar/server_handshake.hpp"

#include <fmt/core.h>

#include <ctime>

#include "negotiator/cedar/net/text.hpp"
#include "negotiator/cedar/security/authentication.hpp"
#include "negotiator/cedar/wire/channel.hpp"
#include "negotiator/cedar/wire/commands.hpp"
#include "negotiator/cedar/wire/dial.hpp"
#include "negotiator/cedar/wire/version.hpp"

namespace parley::cedar {
namespace {

using namespace std::chrono_literals;

/// A server keeps a session a little longer than its client does.
constexpr auto kSessionGrace = 20s;
constexpr auto kLookupTime = 5s;
constexpr long kMaxLookups = 32;

Attributes terms_ad(const Terms& terms, const Security& security) {
  const std::string_view encrypts = terms.encrypts ? "YES" : "NO";
  Attributes ad;
  ad.set_text("Enact", "YES")
      .set_text("Authentication", terms.methods.empty() ? "NO" : "YES")
      .set_text("Encryption", encrypts)
      .set_text("Integrity", encrypts)
      .set_text("SessionDuration", std::to_string(terms.duration.count()))
      .set_integer("SessionLease", terms.lease.count())
      .set_text("RemoteVersion", condor_version());
  if (terms.encrypts) ad.set_text("CryptoMethods", "AES").set_text("CryptoMethodsList", "AES");
  if (terms.methods.empty()) return ad;
  ad.set_text("AuthMethodsList", terms.methods)
      .set_text("AuthMethods", cut(terms.methods, ',').first)
      .set_boolean("AuthRequired", terms.must_authenticate)
      .set_text("TrustDomain", security.keyring.trust_domain);
  if (list_has(terms.methods, name_of(Method::token)))
    ad.set_text("IssuerKeys", security.keyring.key_names());
  return ad;
}

/// Whether the token has neither expired nor been revoked, nor its key replaced, since it was shown.
bool still_counts(const Token& token, const Keyring& keyring) {
  try {
    return same_secret(keyring.accept(token.text, std::time(nullptr)).signature, token.signature);
  } catch (const Error&) {
    return false;
  }
}

/// A daemon of HTCondor 23 offers its master's family session for ever, until told at its own address to
/// stop. Only a port of the caller's host, which is also ours, is ever called.
Task<> disown_family(const Attributes& opening, const std::string& caller, Deadline deadline) {
  try {
    const Address named = Address::parse(opening.text("ServerCommandSock"));
    const std::vector<Endpoint> endpoints = named.endpoints(named.private_network);
    const auto own = std::ranges::find(endpoints, caller, &Endpoint::host);
    if (own == endpoints.end()) co_return;
    const Address address{own->host, own->port, named.shared_port_name};
    Stream stream = co_await dial(address, "", deadline);
    stream.put_int(command::kInvalidateSession);
    stream.put_string(fmt::format("{}\n[ ConnectSinful = {} ]", printable(opening.text("Sid")),
                                  string_literal(printable(opening.text("ConnectSinful"), 1000))));
    stream.end_message();
    co_await stream.flush();
  } catch (const Error&) {
    co_return;  // Later releases neither need nor take it.
  }
}

}  // namespace

struct Gate::Visit {
  Stream& stream;
  std::shared_ptr<const Security> security;
  std::string own_address;
  Deadline deadline;
  Peer peer{};
  Attributes opening{};
  std::int64_t judged_command = 0;  ///< For condor_ping, the one that it asks about.
  std::vector<Level> levels{};
  Session session{};
  bool is_inherited = false;
  std::string failures{};
  std::string refusal{};
};

void Gate::reconfigure(std::shared_ptr<const Security> security) {
  security_ = std::move(security);
  names_ = Cache<Answer>{kMaxRemembered};
}

Task<std::optional<Admission>> Gate::admit(Stream& stream, std::string own_address, Deadline deadline) {
  Channel& channel = stream.channel();
  Visit visit{stream, security_, std::move(own_address), deadline};
  visit.peer.address = stream.socket().remote().host;
  channel.begin_handshake();
  co_await stream.exchange();
  std::int64_t number = visit.judged_command = channel.get_int();
  const bool is_bare = number != command::kAuthenticate;
  if (!is_bare) {
    visit.opening = Attributes::get(channel);
    number = visit.opening.integer("Command").value_or(-1);
    visit.judged_command =
        number == command::kPing ? visit.opening.integer("AuthCommand").value_or(-1) : number;
  }
  const auto levels = levels_.find(visit.judged_command);
  if (levels == levels_.end()) channel.fail(fmt::format("command {} is not supported", visit.judged_command));
  visit.levels = levels->second;

  if (is_bare) {
    channel.end_handshake("");
    co_await judge(visit);
  } else if (visit.opening.is("UseSession", "YES")) {
    const bool resumed = co_await resume(visit);
    if (!resumed) co_return std::nullopt;
  } else {
    co_await make_session(visit);
  }
  co_await stream.flush();
  if (!visit.refusal.empty()) channel.fail(visit.refusal);
  if (!is_bare) co_await stream.end_of_message();
  co_return Admission{number, std::move(visit.peer)};
}

Task<> Gate::make_session(Visit& visit) {
  Channel& channel = visit.stream.channel();
  Session& session = visit.session;
  Terms terms;
  try {
    terms = settle(visit.security->policy(visit.levels.front()), visit.opening);
  } catch (const Error& error) {
    channel.fail(error.what());
  }
  Attributes reply = terms_ad(terms, *visit.security);
  if (terms.encrypts) {
    const KeyExchange keys;
    session.key = keys.agree(visit.opening.text("ECDHPublicKey")).value_or("");
    if (session.key.empty()) channel.fail("its public key is malformed");
    reply.set_text("ECDHPublicKey", keys.public_key());
  }
  reply.put(channel);
  channel.end_message();

  if (!terms.methods.empty()) {
    const Address own = Address::parse(visit.own_address);
    Outcome outcome = co_await authenticate_client(visit.stream, *visit.security, terms.methods, own);
    session.identity = std::move(outcome.identity);
    if (session.identity.method == Method::none) {
      visit.failures = outcome.failures.empty() ? "it can use none of " + terms.methods : outcome.failures;
      co_await visit.stream.flush();
      if (terms.must_authenticate)
        channel.fail(fmt::format("it failed to authenticate ({})", visit.failures));
    }
  }
  channel.end_handshake(session.key);
  co_await judge(visit);

  // A resumed command without payload never proves the key, so the id is unguessable and good for one level.
  session.id = "parley:" + to_hex(random_bytes(16));
  session.end = Clock::now() + terms.duration + kSessionGrace;
  session.lease = terms.lease + kSessionGrace;
  std::string commands;
  for (const auto& [number, levels] : levels_) {
    if (levels.front() != visit.levels.front()) continue;
    session.commands.insert(number);
    add_item(commands, std::to_string(number));
  }
  Attributes{}
      .set_text("ReturnCode", visit.refusal.empty() ? "AUTHORIZED" : "DENIED")
      .set_text("Sid", session.id)
      .set_text("User", session.identity.user)
      .set_text("ValidCommands", commands)
      .set_boolean("TriedAuthentication", !terms.methods.empty())
      .put(channel);
  channel.end_message();
  if (visit.refusal.empty()) sessions_.put(session.id, session, session.expiry(Clock::now()));
}

std::optional<Session> Gate::find_session(Visit& visit) {
  const std::string id = visit.opening.text("Sid");
  for (const auto* inherited : {&visit.security->master_session, &visit.security->family_session}) {
    visit.is_inherited = *inherited && (*inherited)->id == id && visit.stream.socket().is_within_host();
    if (visit.is_inherited) return *inherited;
  }
  const Session* known = sessions_.find(id, Clock::now());
  if (known == nullptr || !known->commands.contains(visit.judged_command)) return std::nullopt;
  Session session = *known;
  if (session.identity.token && !still_counts(*session.identity.token, visit.security->keyring)) {
    return std::nullopt;
  }
  sessions_.put(id, session, session.expiry(Clock::now()));
  return session;
}

Task<bool> Gate::resume(Visit& visit) {
  Channel& channel = visit.stream.channel();
  std::optional<Session> session = find_session(visit);
  if (visit.opening.is("ResumeResponse", "true")) {
    Attributes reply;
    reply.set_text("ReturnCode", session ? "AUTHORIZED" : "SID_NOT_FOUND");
    if (session)
      reply.set_text("RemoteVersion", condor_version()).set_text("Nonce", to_base64(random_bytes(33)));
    reply.put(channel);
    channel.end_message();
  }
  if (!session) {
    const bool is_family =
        visit.opening.text("Sid").starts_with("family:") && visit.stream.socket().is_within_host();
    co_await visit.stream.flush();
    if (is_family) co_await disown_family(visit.opening, visit.peer.address, visit.deadline);
    co_return false;
  }
  visit.session = std::move(*session);
  channel.end_handshake(visit.session.key);
  co_await judge(visit);
  co_return true;
}

Task<> Gate::judge(Visit& visit) {
  Peer& peer = visit.peer;
  peer.user = visit.session.identity.user;
  if (visit.is_inherited) {
    for (const Level level : kLevels) peer.rights.add(level);
    co_return;
  }
  const Answer names = co_await names_for(visit);
  const Ip ip = to_ip(peer.address).value();
  peer.rights = visit.security->rights(visit.session, ip, names);
  if (std::ranges::any_of(visit.levels, [&](Level level) { return peer.may(level); })) co_return;
  visit.refusal = fmt::format("command {} is refused to {}: {}", visit.judged_command, peer.user,
                              visit.security->obstacle(visit.levels.front(), visit.session, ip, names));
  if (!visit.failures.empty()) visit.refusal += fmt::format(" ({})", visit.failures);
}

Task<Answer> Gate::names_for(Visit& visit) {
  const std::string& address = visit.peer.address;
  if (!visit.security->access.needs_names(visit.peer.user)) co_return Answer{};
  if (const Answer* known = names_.find(address, Clock::now())) co_return *known;
  if (lookups_.use_count() > kMaxLookups) co_return Answer{.is_complete = false};
  std::function<Answer()> question = [security = visit.security, address, running = lookups_] {
    return security->access.look_up(address);
  };
  const Deadline deadline = std::min(visit.deadline, Clock::now() + kLookupTime);
  Answer answer = co_await ask_dns(std::move(question), deadline);
  if (visit.security == security_)
    names_.put(address, answer, Clock::now() + (answer.is_complete ? 300s : 10s));
  co_return answer;
}

}  // namespace parley::cedar
