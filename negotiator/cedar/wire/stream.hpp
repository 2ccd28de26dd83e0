#pragma once

#include <chrono>
#include <cstdint>
#include <functional>
#include <memory>
#include <span>
#include <string>
#include <string_view>

#include "negotiator/cedar/net/task.hpp"

namespace parley::cedar {

class Channel;
class Socket;

/// The most that is read from a peer before it has authenticated.
inline constexpr std::size_t kHandshakeBytes = std::size_t{64} << 10;

/// A connection that carries messages of values. Whatever fails throws Error and leaves it unusable.
/// If the peer closes it during a read, the Error is a ClosedByPeer.
class Stream {
 public:
  /// `peer` is what errors call the other end.
  Stream(Socket socket, std::string peer);
  Stream(Stream&&) noexcept;
  Stream& operator=(Stream&&) noexcept;
  ~Stream();

  /// Bounds each wait for the peer.
  void set_timeout(std::chrono::seconds timeout);
  /// Bounds all waits together, so that a peer cannot hold the stream by sending very slowly.
  void set_deadline(std::chrono::steady_clock::time_point deadline);
  /// Bounds the bytes that may still be read.
  void set_read_allowance(std::size_t bytes);

  // These only fill a buffer.
  void put_int(std::int64_t number);
  void put_string(std::string_view text);
  /// Each line is `Name = expression`, in the old syntax.
  void put_ad(std::span<const std::string_view> lines);
  void put_ad(std::span<const std::string> lines);
  /// An ad without the two closing strings.
  void put_report(std::span<const std::string> lines);
  void end_message();
  [[nodiscard]] std::size_t unsent_bytes() const;
  Task<> flush();

  Task<std::int64_t> get_int();
  Task<double> get_real();
  Task<std::string> get_string();
  /// Hands over each `Name = expression` as it arrives; the text is valid only during the call.
  Task<> get_ad(std::function<void(std::string_view line)> take_line);
  /// Skips what is left of the message being read.
  Task<> end_of_message();

  /// Whether the peer has closed a connection on which it should be silent.
  [[nodiscard]] bool is_stale();

  // For handshakes.
  [[nodiscard]] Channel& channel();
  [[nodiscard]] Socket& socket();
  /// Sends the message that was put, if any, and gathers the peer's next in the channel.
  Task<> exchange();

 private:
  Task<> read_more();

  struct State;
  std::unique_ptr<State> state_;
};

}  // namespace parley::cedar
