#include "negotiator/cedar/server.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <map>

#include "negotiator/cedar/listener.hpp"
#include "negotiator/cedar/server_handshake.hpp"
#include "negotiator/cedar/wire/commands.hpp"
#include "negotiator/process/printable.hpp"

namespace parley::cedar {
namespace {

using namespace std::chrono_literals;

constexpr int kLinesPerMinute = 60;

/// HTCondor's DC_NOP commands, one for each level. They do nothing, and condor_ping asks about them.
constexpr std::pair<int, Level> kProbes[] = {{60011, Level::anyone},          {60020, Level::read},
                                             {60021, Level::write},           {60022, Level::negotiator},
                                             {60023, Level::administrator},   {60026, Level::daemon},
                                             {60028, Level::advertise_schedd}};

Task<> do_nothing(Stream& /*stream*/, const Peer& /*peer*/) {
  co_return;
}

Task<> answer_ping(Stream& stream, const Peer& /*peer*/) {
  HandshakeAd{}.set_boolean("AuthorizationSucceeded", true).put(stream.channel());
  co_return;
}

/// The open connections, kept so that their number can be limited.
class Connections {
 public:
  using Id = std::uint64_t;

  Id add(Socket socket) {
    open_.emplace(++last_id_, Connection{std::move(socket), ""});
    return last_id_;
  }

  void identify(Id id, Socket socket, std::string host) {
    open_.insert_or_assign(id, Connection{std::move(socket), std::move(host)});
  }
  void remove(Id id) { open_.erase(id); }

  /// Drops the oldest connections of the host that has the most. Real commands are brief, so in a flood these
  /// belong to the flood.
  void keep_within(std::size_t limit) {
    while (open_.size() > limit) {
      std::map<std::string_view, std::size_t> counts;
      for (const auto& [id, connection] : open_) ++counts[connection.host];
      const auto oldest =
          std::ranges::max_element(open_, {}, [&](auto& each) { return counts[each.second.host]; });
      oldest->second.socket.close(fmt::format("dropped at the limit of {} connections", limit));
      open_.erase(oldest);
    }
  }

 private:
  struct Connection {
    Socket socket;
    std::string host;
  };

  std::map<Id, Connection> open_;
  Id last_id_ = 0;
};

}  // namespace

struct Server::State {
  State(Executor executor, std::shared_ptr<const Security> security, Log log, ServerLimits limits)
      : executor{std::move(executor)}, log{std::move(log)}, limits{limits}, handshake{std::move(security)} {}

  /// Limits the lines per minute, so that unauthenticated callers cannot rotate everything else out of the
  /// log.
  void report(std::string_view line) {
    if (stopped) return;
    if (Clock::now() >= minute_end) {
      minute_end = Clock::now() + 1min;
      lines = 0;
    }
    if (++lines <= kLinesPerMinute) log(printable_excerpt(line, 1000));
    if (lines == kLinesPerMinute) log("further refusals in this minute are not logged");
  }

  Task<> run_command(Stream& stream, Deadline deadline) {
    stream.set_timeout(limits.timeout);
    stream.set_deadline(deadline);
    stream.set_read_allowance(std::min(limits.bytes, kHandshakeBytes));
    const std::optional<AuthorizedCommand> authorized =
        co_await handshake.admit(stream, listener->address(), deadline);
    if (!authorized || stopped) co_return;
    stream.set_deadline(Clock::now() + limits.command_time);
    stream.set_read_allowance(limits.bytes);
    const Handler handler = handlers.at(authorized->command);
    co_await handler(stream, authorized->peer);
    stream.end_message();
    co_await stream.flush();
  }

  static Task<> serve(std::shared_ptr<State> self, Socket accepted, Connections::Id id) {
    const Deadline deadline = Clock::now() + self->limits.timeout;
    std::string_view context = "a caller was lost: ";
    try {
      Socket socket = co_await self->listener->caller_socket(std::move(accepted), deadline);
      const Endpoint caller = socket.remote();
      self->connections.identify(id, socket, caller.host);
      context = "";
      Stream stream{std::move(socket), caller.text()};
      co_await self->run_command(stream, deadline);
    } catch (const std::exception& error) {
      self->report(fmt::format("{}{}", context, error.what()));
    }
    self->connections.remove(id);
  }

  static Task<> accept_all(std::shared_ptr<State> self) {
    while (!self->stopped) {
      try {
        Socket accepted = co_await self->listener->accept();
        const Connections::Id id = self->connections.add(accepted);
        self->connections.keep_within(self->limits.connections);
        spawn(self->executor, serve(self, std::move(accepted), id));
        continue;
      } catch (const Error& error) {
        self->report(fmt::format("cannot accept a connection: {}", error.what()));
      }
      // Descriptors may have run out; trying again at once would spin.
      if (!self->stopped) co_await pause_for(200ms);
    }
  }

  Executor executor;
  Log log;
  ServerLimits limits;
  ServerHandshake handshake;
  std::map<std::int64_t, Handler> handlers{{command::kPing, answer_ping}};
  std::optional<Listener> listener;
  Connections connections;
  bool stopped = false;
  Deadline minute_end;
  int lines = 0;
};

Server::Server(Executor executor, std::shared_ptr<const Security> security, Log log, ServerLimits limits)
    : state_{std::make_shared<State>(std::move(executor), std::move(security), std::move(log), limits)} {
  for (const auto& [number, level] : kProbes) handle(number, {level}, do_nothing);
}

Server::~Server() {
  stop();
}

void Server::handle(int command, std::vector<Level> levels, Handler handler) {
  state_->handshake.set_levels(command, std::move(levels));
  state_->handlers[command] = std::move(handler);
}

void Server::listen(const config::Configuration& configuration, const Inheritance& inheritance) {
  state_->listener.emplace(state_->executor, read_network(configuration), inheritance);
  spawn(state_->executor, State::accept_all(state_));
}

std::string Server::address() const {
  if (!state_->listener) return {};
  state_->listener->refresh();
  return state_->listener->address();
}

std::string Server::administration_capability() {
  return state_->handshake.administration_capability(address());
}

void Server::reconfigure(std::shared_ptr<const Security> security) {
  state_->handshake.reconfigure(std::move(security));
}

void Server::stop() {
  state_->stopped = true;
  if (state_->listener) state_->listener->close();
  state_->connections.keep_within(0);
}

}  // namespace parley::cedar
