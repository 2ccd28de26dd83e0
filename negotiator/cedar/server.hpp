#pragma once

#include <chrono>
#include <cstddef>
#include <functional>
#include <memory>
#include <string>
#include <string_view>
#include <vector>

#include <boost/asio/any_io_executor.hpp>

#include "negotiator/cedar/security/inheritance.hpp"
#include "negotiator/cedar/security/security.hpp"
#include "negotiator/cedar/wire/stream.hpp"

namespace parley::cedar {

/// Who sent a command.
struct Peer {
  std::string user{};     ///< `unauthenticated@unmapped` if it did not authenticate.
  std::string address{};  ///< Its IP address.
  Levels rights{};

  [[nodiscard]] bool may(Level level) const { return rights.has(level); }
};

struct ServerLimits {
  /// Beyond this, the oldest connection of the host that has the most is dropped.
  std::size_t connections = 256;
  /// The most that an authorized command may send. The handshake is limited to 64 KiB.
  std::size_t bytes = std::size_t{1} << 20;
  /// Bounds the whole handshake, and after it each wait for the peer.
  std::chrono::seconds timeout{20};
  /// Bounds an authorized command, including its reply.
  std::chrono::seconds command_time{120};
};

/// Accepts commands, and runs the handlers of those that it authorizes. It answers condor_ping itself.
/// Use it only on the executor's one thread.
class Server {
 public:
  /// Gets the payload, if the command has one, and puts any reply; the server then flushes and closes.
  /// What it throws is logged.
  using Handler = std::function<Task<>(Stream&, const Peer&)>;
  /// Takes one line about a peer that was refused or broke off, free of secrets and control characters.
  using Log = std::function<void(std::string_view line)>;

  Server(boost::asio::any_io_executor executor, std::shared_ptr<const Security> security, Log log,
         ServerLimits limits = {});
  Server(const Server&) = delete;
  Server& operator=(const Server&) = delete;
  ~Server();

  /// A caller needs any one of `levels`, which must not be empty. The first chooses the SEC_<level>_* knobs.
  void handle(int command, std::vector<Level> levels, Handler handler);

  /// Starts to accept: on the inherited socket, else behind the shared port if USE_SHARED_PORT is true and
  /// one runs, else on a TCP port of its own. Throws Error or InputError.
  void listen(const config::Configuration& configuration, const Inheritance& inheritance = {});
  /// The sinful string to advertise as MyAddress. Ask each time, since the shared port's address can change.
  [[nodiscard]] std::string address() const;
  /// How many sessions callers have made and may still resume.
  [[nodiscard]] std::size_t session_count() const;
  /// The value of _condor_PrivRemoteAdminCapability, or nothing if SEC_ENABLE_REMOTE_ADMINISTRATION is false.
  /// It is a secret that makes its holder an administrator for half an hour: send it to collectors alone,
  /// and only encrypted.
  [[nodiscard]] std::string administration_capability();

  /// The new settings apply to all later commands, including those of resumed sessions.
  void reconfigure(std::shared_ptr<const Security> security);
  /// Closes the listener and every connection, as the destructor does.
  void stop();

 private:
  struct State;
  std::shared_ptr<State> state_;
};

}  // namespace parley::cedar
