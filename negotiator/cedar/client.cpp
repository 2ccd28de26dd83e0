#include "negotiator/cedar/client.hpp"

#include <fmt/core.h>

#include <cassert>
#include <fstream>

#include "negotiator/cedar/ccb.hpp"
#include "negotiator/cedar/client_handshake.hpp"
#include "negotiator/cedar/wire/channel.hpp"
#include "negotiator/cedar/wire/dial.hpp"

namespace parley::cedar {
namespace {

constexpr std::size_t kMaxDaemons = 4096;
constexpr std::size_t kMaxSessionsPerDaemon = 4;
constexpr std::chrono::hours kFamilyRetryTime{1};

Address address_left_in(const std::filesystem::path& file) {
  std::string line;
  if (!std::getline(std::ifstream{file}, line))
    throw Error{fmt::format("{} holds no address yet, or cannot be read", file.native())};
  return Address::parse(line);
}

Task<Stream> connect_to(Client& client, const Address& address, const Security& security, Deadline deadline) {
  const NetworkSettings& network = security.network;
  if (!address.needs_broker(network.private_network)) co_return co_await dial(address, network, deadline);
  if (security.role == Role::daemon)
    co_return co_await connect_through_broker(client, address, security, deadline);
  // A user's machine often cannot be called back, though it can reach the daemon.
  std::string through_broker;
  try {
    co_return co_await connect_through_broker(client, address, security, share_of_time(deadline, 2));
  } catch (const Error& error) {
    through_broker = error.what();
  }
  try {
    co_return co_await dial(address, network, deadline);
  } catch (const Error&) {
    throw Error{through_broker + "; a direct call fails too"};
  }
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
      resumed = co_await resume_session(stream, call, *capability);
      capability.reset();
    } else if (const auto known = find(daemon, call.command)) {
      try {
        resumed = co_await resume_session(stream, call, *known);
      } catch (const Error&) {
        sessions.erase(daemon);  // An old daemon just hangs up on a session that it does not know.
        throw;
      }
      resumed ? keep(daemon, *known) : sessions.erase(daemon);
    } else if (may_be_family(daemon, stream.socket())) {
      resumed = co_await resume_session(stream, call, *security->family_session);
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
  if (call.over_master_session) capability = security.master_session;
  if (!call.address.address_file.empty()) call.address = address_left_in(call.address.address_file);
  for (;;) {
    Stream stream = co_await connect_to(*this, call.address, security, deadline);
    stream.set_timeout(call.timeout);
    if (security.skips_handshake) {
      const std::string nobody{kUnauthenticated};
      co_await check_server(stream, security, nobody, deadline);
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
