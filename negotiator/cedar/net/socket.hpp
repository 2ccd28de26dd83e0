#pragma once

#include <chrono>
#include <memory>
#include <span>
#include <string_view>

#include "negotiator/cedar/net/network.hpp"
#include "negotiator/cedar/net/task.hpp"

namespace parley::cedar {

using Clock = std::chrono::steady_clock;
using Deadline = Clock::time_point;
using Executor = boost::asio::any_io_executor;

/// The deadline of the first of several attempts, so that one which never answers leaves time for the others.
[[nodiscard]] inline Deadline share_of_time(Deadline deadline, std::ptrdiff_t attempts) {
  const Deadline now = Clock::now();
  return now + ((deadline - now) / attempts);
}

/// Where a connection comes from.
struct Source {
  std::string ip{};  ///< Empty for the one that the route gives.
  PortRange ports{};
};

/// A stream socket whose every wait has a deadline. Copies share it. Whatever fails throws Error.
class Socket {
 public:
  /// Takes over the descriptor.
  Socket(const Executor& executor, int descriptor);
  /// The endpoint's host must be an IP address.
  static Task<Socket> connect(Endpoint endpoint, Source source, Deadline deadline);
  [[nodiscard]] static Socket listen(const Executor& executor, const std::string& ip, PortRange ports);
  [[nodiscard]] static Socket listen_at_path(const Executor& executor, const std::string& path);

  Task<Socket> accept();
  /// Receives the descriptor that the peer passes along with its next byte.
  Task<Socket> receive_socket(Deadline deadline);
  /// Throws ClosedByPeer at the end of the input. `space` must not be empty.
  Task<std::size_t> read_some(std::span<char> space, Deadline deadline);
  Task<std::size_t> write_some(std::string_view bytes, Deadline deadline);
  Task<> wait_readable(Deadline deadline);
  /// Every wait, whether under way or later, then throws an Error with this reason.
  void close(std::string_view reason);

  [[nodiscard]] bool is_readable() const;
  [[nodiscard]] Endpoint local() const;
  [[nodiscard]] Endpoint remote() const;
  [[nodiscard]] bool is_within_host() const;

 private:
  struct State;

  std::shared_ptr<State> state_;
};

/// Starts the task without waiting for it. The task must not throw.
void spawn(const Executor& executor, Task<> task);
Task<> pause_for(Clock::duration time);

}  // namespace parley::cedar
