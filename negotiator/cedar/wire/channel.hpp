#pragma once

#include <cstdint>
#include <limits>
#include <optional>
#include <span>
#include <string>
#include <string_view>

#include "negotiator/cedar/wire/crypto.hpp"

namespace parley::cedar {

/// Turns values into packets and back. It does no input or output. What is malformed throws Error.
class Channel {
 public:
  /// A schedd whose socket is full puts the rest of a string in one packet, however long that is.
  static constexpr std::size_t kMaxPacketBytes = std::size_t{256} << 20;
  static constexpr std::size_t kMaxStringBytes = std::size_t{16} << 20;
  static constexpr std::size_t kUnlimited = std::numeric_limits<std::size_t>::max();

  explicit Channel(std::string peer) : peer_{std::move(peer)} {}

  [[nodiscard]] const std::string& peer() const { return peer_; }
  /// Throws an Error that names the peer.
  [[noreturn]] void fail(std::string_view cause) const;

  /// Records the packets from here on, so that the first encrypted packet can authenticate them.
  void begin_handshake() { in_handshake_ = true; }
  /// Encrypts all further messages, unless `key` is empty.
  void end_handshake(std::string_view key, std::string iv = random_bytes(Cipher::kIvBytes));
  [[nodiscard]] bool is_encrypted() const { return !key_.empty(); }

  /// Bytes whose number the peer knows.
  void put(std::string_view bytes);
  void put_int(std::int64_t number);
  void put_string(std::string_view text);
  void put_null_string();
  void put_blob(std::string_view bytes);
  void end_message();
  /// The finished packets, for the caller to send and clear.
  [[nodiscard]] std::string& output() { return output_; }
  [[nodiscard]] std::size_t unsent_bytes() const { return output_.size() + draft_.size(); }

  /// Room for bytes from the peer. It grows as bytes arrive, never by a length that the peer merely claims.
  [[nodiscard]] std::span<char> input_space();
  /// Notes that the first `bytes` of input_space() have been filled.
  void add_input(std::size_t bytes);
  [[nodiscard]] bool has_input() const { return input_begin_ < input_end_; }
  void set_read_allowance(std::size_t bytes) { allowance_ = bytes; }

  // These return nothing, or false, if they need more input. A view is valid until the next call.
  [[nodiscard]] std::optional<std::int64_t> take_int();
  [[nodiscard]] std::optional<std::string_view> take_string();
  /// One `Name = expression` of an ad. Of one past kMaxStringBytes only that many bytes are given, which is
  /// more than any reader accepts of a value. The rest is skipped, so that the next ads can be read.
  [[nodiscard]] std::optional<std::string_view> take_line();
  /// Drops the rest of the message, if one was begun.
  [[nodiscard]] bool skip_message();
  [[nodiscard]] bool gather_message();

  // These may be called only once gather_message() has returned true.
  std::int64_t get_int();
  std::string get_string();
  std::string get_blob();
  [[nodiscard]] bool at_end() const { return ended_ && unread().empty(); }

 private:
  /// One direction's packets of the handshake, and its cipher once it has carried an encrypted packet.
  struct Direction {
    std::string transcript;
    std::optional<Cipher> cipher;
  };

  void make_packet(std::string_view body, bool last);
  bool open_packet();
  void decrypt(std::string_view header, std::string_view body);
  /// Returns false if the next packet has not arrived yet. Throws if the message has ended.
  bool open_next_packet();
  bool gather(std::size_t bytes);
  /// With `may_cut`, a string past the limit is cut off there and is no error.
  std::optional<std::string_view> take_text(bool may_cut);
  std::optional<std::string_view> take_counted_text(bool may_cut);
  std::optional<std::string_view> take_terminated_text(bool may_cut);
  bool skip_rest_of_text();
  [[nodiscard]] std::string_view unread() const { return std::string_view{message_}.substr(position_); }

  std::string peer_;
  bool in_handshake_ = false;
  std::string key_;
  std::string own_iv_;
  Direction sent_;
  Direction received_;

  std::string draft_;
  std::string output_;

  std::string input_;
  std::size_t input_begin_ = 0;
  std::size_t input_end_ = 0;
  std::size_t allowance_ = kUnlimited;

  std::string message_;  ///< The packets of the current message so far, decrypted.
  std::size_t position_ = 0;
  std::size_t searched_ = 0;  ///< This many unread bytes are known to hold no NUL.
  /// What is left of a string that was cut off; at most, if a NUL ends it.
  std::size_t to_skip_ = 0;
  bool begun_ = false;
  bool ended_ = false;
  bool after_secret_marker_ = false;
};

}  // namespace parley::cedar
