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

inline constexpr std::string_view kClosedByPeer = "it closed the connection";

/// A stream socket whose every wait has a deadline. Copies share it. Whatever fails throws Error.
class Socket {
 public:
  /// Takes over the descriptor.
  Socket(const Executor& executor, int descriptor);
  /// The endpoint's host is an IP address.
  static Task<Socket> connect(Endpoint endpoint, Deadline deadline);
  [[nodiscard]] static Socket listen(const Executor& executor, const std::string& ip);
  [[nodiscard]] static Socket listen_at_path(const Executor& executor, const std::string& path);

  Task<Socket> accept();
  /// The socket that the peer passes with its next byte.
  Task<Socket> receive_socket(Deadline deadline);
  Task<std::size_t> read_some(std::span<char> space, Deadline deadline);
  Task<std::size_t> write_some(std::string_view bytes, Deadline deadline);
  Task<> wait_readable(Deadline deadline);
  /// Makes whoever waits, now or later, fail for this reason.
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

/// Runs the task on its own. It must not throw.
void spawn(const Executor& executor, Task<> task);
Task<> pause_for(Clock::duration time);
/// Asks on a thread of its own, since nothing can interrupt DNS. An answer that comes late is incomplete.
Task<Answer> ask_dns(std::function<Answer()> question, Deadline deadline);

}  // namespace parley::cedar
