#include "negotiator/cedar/wire/channel.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cassert>
#include <cstring>
#include <utility>

#include <boost/endian/conversion.hpp>

#include "negotiator/cedar/net/error.hpp"

namespace parley::cedar {
namespace {

constexpr std::size_t kHeaderBytes = 5;
constexpr std::size_t kIntBytes = 8;
constexpr std::size_t kOwnPacketBytes = std::size_t{64} << 10;
constexpr std::size_t kFirstInputBytes = 4096;
/// Only a packet that does not fit makes the input buffer larger than this.
constexpr std::size_t kUsualInputBytes = std::size_t{1} << 20;
/// HTCondor sends this byte for a null pointer in place of a string.
constexpr char kNullString = '\xad';

const unsigned char* bytes_of(std::string_view text) {
  return reinterpret_cast<const unsigned char*>(text.data());
}

std::string digest_of(std::string_view transcript) {
  return transcript.empty() ? std::string(32, '\0') : sha256(transcript);
}

}  // namespace

void Channel::fail(std::string_view cause) const {
  throw Error{fmt::format("{}: {}", peer_, cause)};
}

void Channel::end_handshake(std::string_view key, std::string iv) {
  in_handshake_ = false;
  key_ = key;
  own_iv_ = std::move(iv);
}

void Channel::put(std::string_view bytes) {
  // The last packet of a message must not be empty, so a full one waits for the next byte.
  while (draft_.size() + bytes.size() > kOwnPacketBytes) {
    const std::size_t room = kOwnPacketBytes - draft_.size();
    make_packet(draft_.append(bytes.substr(0, room)), false);
    draft_.clear();
    bytes.remove_prefix(room);
  }
  draft_.append(bytes);
}

void Channel::put_int(std::int64_t number) {
  unsigned char bytes[kIntBytes];
  boost::endian::store_big_s64(bytes, number);
  put({reinterpret_cast<const char*>(bytes), kIntBytes});
}

void Channel::put_string(std::string_view text) {
  // In a clear stream, what followed the NUL would be read as further values.
  if (text.find('\0') != std::string_view::npos) fail("a string with a NUL in it cannot be sent");
  if (!key_.empty()) put_int(std::ssize(text) + 1);
  put(text);
  put(std::string(1, '\0'));
}

void Channel::put_null_string() {
  if (is_encrypted()) put_int(1);
  put({&kNullString, 1});
}

void Channel::put_blob(std::string_view bytes) {
  put_int(std::ssize(bytes));
  put(bytes);
}

void Channel::end_message() {
  if (!draft_.empty()) make_packet(draft_, true);
  draft_.clear();
}

void Channel::make_packet(std::string_view body, bool last) {
  std::size_t length = body.size();
  if (!key_.empty()) length += Cipher::kTagBytes + (sent_.cipher ? 0 : Cipher::kIvBytes);
  unsigned char bytes[kHeaderBytes] = {static_cast<unsigned char>(last)};
  boost::endian::store_big_u32(bytes + 1, static_cast<std::uint32_t>(length));
  const std::string_view header{reinterpret_cast<const char*>(bytes), kHeaderBytes};
  output_.append(header);
  if (key_.empty()) {
    output_.append(body);
    if (in_handshake_) sent_.transcript.append(header).append(body);
  } else if (sent_.cipher) {
    sent_.cipher->seal(body, header, output_);
  } else {
    const std::string associated =
        digest_of(sent_.transcript) + digest_of(received_.transcript).append(header);
    sent_.cipher.emplace(key_, own_iv_).seal(body, associated, output_.append(own_iv_));
  }
}

std::span<char> Channel::input_space() {
  const bool was_filled = input_end_ == input_.size();
  if (input_begin_ > 0) {
    std::memmove(input_.data(), input_.data() + input_begin_, input_end_ - input_begin_);
    input_end_ -= std::exchange(input_begin_, 0);
  }
  const bool is_full = input_end_ == input_.size();
  if (is_full || (was_filled && input_.size() < kUsualInputBytes))
    input_.resize(std::clamp(2 * input_.size(), kFirstInputBytes, kHeaderBytes + kMaxPacketBytes));
  return std::span{input_}.subspan(input_end_);
}

void Channel::add_input(std::size_t bytes) {
  assert(bytes <= input_.size() - input_end_);
  input_end_ += bytes;
}

bool Channel::open_packet() {
  const std::string_view input{input_.data() + input_begin_, input_end_ - input_begin_};
  if (input.size() < kHeaderBytes) return false;
  const std::size_t length = boost::endian::load_big_u32(bytes_of(input) + 1);
  if (bytes_of(input)[0] > 1 || length == 0) fail("it does not speak HTCondor's protocol");
  if (length > kMaxPacketBytes) fail("a packet exceeds the limit of 256 MiB");
  const std::size_t size = kHeaderBytes + length;
  if (size > allowance_) fail(fmt::format("it sends more than the {} bytes still allowed", allowance_));
  if (input.size() < size) return false;

  allowance_ -= size;
  input_begin_ += size;
  message_.erase(0, std::exchange(position_, 0));
  const std::string_view body = input.substr(kHeaderBytes, length);
  if (key_.empty()) {
    message_.append(body);
    if (in_handshake_) received_.transcript.append(input.substr(0, size));
  } else {
    decrypt(input.substr(0, kHeaderBytes), body);
  }
  begun_ = true;
  ended_ = input[0] == 1;
  return true;
}

void Channel::decrypt(std::string_view header, std::string_view body) {
  bool genuine = false;
  if (received_.cipher) {
    genuine = received_.cipher->open(body, header, message_);
  } else if (const std::string_view iv = body.substr(0, Cipher::kIvBytes); iv.size() < body.size()) {
    const std::string associated =
        digest_of(received_.transcript) + digest_of(sent_.transcript).append(header);
    genuine = received_.cipher.emplace(key_, iv).open(body.substr(iv.size()), associated, message_);
  }
  if (!genuine) fail("a packet was altered, or encrypted with another key");
}

bool Channel::open_next_packet() {
  if (ended_) fail("a message ends too early");
  return open_packet();
}

bool Channel::gather(std::size_t bytes) {
  while (unread().size() < bytes) {
    if (!open_next_packet()) return false;
  }
  return true;
}

std::optional<std::int64_t> Channel::take_int() {
  if (!gather(kIntBytes)) return std::nullopt;
  const std::int64_t number = boost::endian::load_big_s64(bytes_of(unread()));
  position_ += kIntBytes;
  return number;
}

std::optional<std::string_view> Channel::take_counted_text(bool may_cut) {
  if (!gather(kIntBytes)) return std::nullopt;
  const std::uint64_t whole = boost::endian::load_big_u64(bytes_of(unread()));
  if (whole > kMaxStringBytes && !may_cut) fail("a string exceeds the limit of 16 MiB");
  const std::size_t length = std::min<std::uint64_t>(whole, kMaxStringBytes);
  if (!gather(kIntBytes + length)) return std::nullopt;
  const std::string_view text = unread().substr(kIntBytes, length);
  position_ += kIntBytes + length;
  to_skip_ = whole - length;
  return text.starts_with(kNullString) ? "" : text.substr(0, text.find('\0'));
}

std::optional<std::string_view> Channel::take_terminated_text(bool may_cut) {
  if (!gather(1)) return std::nullopt;
  if (unread().front() == kNullString) {
    ++position_;
    return "";
  }
  std::size_t end = 0;
  while ((end = unread().find('\0', searched_)) == std::string_view::npos) {
    searched_ = unread().size();
    if (searched_ >= kMaxStringBytes) {
      if (!may_cut) fail("a string exceeds the limit of 16 MiB");
      searched_ = 0;
      to_skip_ = kUnlimited;
      return unread().substr(0, kMaxStringBytes);
    }
    if (!open_next_packet()) return std::nullopt;
  }
  const std::string_view text = unread().substr(0, end);
  position_ += end + 1;
  searched_ = 0;
  return text;
}

bool Channel::skip_rest_of_text() {
  while (to_skip_ > 0) {
    if (!gather(1)) return false;
    if (const std::size_t end = key_.empty() ? unread().find('\0') : std::string_view::npos;
        end != std::string_view::npos)
      to_skip_ = end + 1;
    const std::size_t skipped = std::min(to_skip_, unread().size());
    position_ += skipped;
    to_skip_ -= skipped;
  }
  return true;
}

std::optional<std::string_view> Channel::take_text(bool may_cut) {
  if (!skip_rest_of_text()) return std::nullopt;
  return key_.empty() ? take_terminated_text(may_cut) : take_counted_text(may_cut);
}

std::optional<std::string_view> Channel::take_string() {
  return take_text(false);
}

std::optional<std::string_view> Channel::take_line() {
  // HTCondor sends the string "ZKM" ahead of each private attribute.
  auto line = take_text(true);
  if (line == "ZKM" && !std::exchange(after_secret_marker_, true)) line = take_text(true);
  if (line) after_secret_marker_ = false;
  return line;
}

std::int64_t Channel::get_int() {
  assert(ended_);
  return take_int().value();
}

std::string Channel::get_string() {
  assert(ended_);
  return std::string{take_string().value()};
}

std::string Channel::get_blob() {
  const auto length = static_cast<std::size_t>(get_int());
  if (length > unread().size()) fail("a message ends too early");
  std::string bytes{unread().substr(0, length)};
  position_ += length;
  return bytes;
}

bool Channel::skip_message() {
  for (;;) {
    message_.clear();
    position_ = searched_ = to_skip_ = 0;
    if (!begun_ || ended_) break;
    if (!open_packet()) return false;
  }
  begun_ = ended_ = false;
  return true;
}

bool Channel::gather_message() {
  while (!ended_) {
    if (!open_packet()) return false;
  }
  return true;
}

}  // namespace parley::cedar
