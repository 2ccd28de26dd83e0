#pragma once

#include <chrono>
#include <functional>
#include <memory>
#include <span>
#include <string_view>

#include "negotiator/cedar/net/network.hpp"
#include "negotiator/cedar/net/task.hpp"

namespace parley::cedar {

using Clock = std::chrono::steady_clock;
using Deadline = Clock::time_point;
using Executor = boost::asio::any_io_executor;

/// A stream socket whose every wait has a deadline. Copies share it. Whatever fails throws Error.
class Socket {
 public:
  /// Takes over the descriptor.
  Socket(const Executor& executor, int descriptor);
  /// The endpoint's host must be an IP address.
  static Task<Socket> connect(Endpoint endpoint, Deadline deadline);
  [[nodiscard]] static Socket listen(const Executor& executor, const std::string& ip);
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
  explicit Socket(const Executor& executor);

  std::shared_ptr<State> state_;
};

/// Starts the task without waiting for it. The task must not throw.
void spawn(const Executor& executor, Task<> task);
Task<> pause_for(Clock::duration time);
/// Runs `question` on a thread of its own, since a DNS look-up cannot be interrupted. If the deadline passes
/// first, the result is empty and incomplete.
Task<DnsResult> ask_dns(std::function<DnsResult()> question, Deadline deadline);

}  // namespace parley::cedar
