#include "negotiator/cedar/wire/stream.hpp"

#include <algorithm>
#include <cmath>
#include <limits>

#include "negotiator/cedar/net/socket.hpp"
#include "negotiator/cedar/wire/channel.hpp"

namespace parley::cedar {
namespace {

template <typename Line>
void put_lines(Channel& channel, std::span<const Line> lines) {
  channel.put_int(std::ssize(lines));
  for (const Line& line : lines) channel.put_string(line);
}

/// HTCondor ends an ad with two strings, which once held MyType and TargetType.
void close_ad(Channel& channel) {
  channel.put_string("");
  channel.put_string("");
}

}  // namespace

struct Stream::State {
  Socket socket;
  Channel channel;
  std::chrono::seconds timeout{20};
  Deadline deadline = Deadline::max();

  [[nodiscard]] Deadline end_of_wait() const { return std::min(deadline, Clock::now() + timeout); }
};

Stream::Stream(Socket socket, std::string peer)
    : state_{std::make_unique<State>(State{std::move(socket), Channel{std::move(peer)}})} {}
Stream::Stream(Stream&&) noexcept = default;
Stream& Stream::operator=(Stream&&) noexcept = default;
Stream::~Stream() = default;

Channel& Stream::channel() {
  return state_->channel;
}

Socket& Stream::socket() {
  return state_->socket;
}

void Stream::set_timeout(std::chrono::seconds timeout) {
  state_->timeout = timeout;
}

void Stream::set_deadline(Deadline deadline) {
  state_->deadline = deadline;
}

void Stream::set_read_allowance(std::size_t bytes) {
  channel().set_read_allowance(bytes);
}

void Stream::put_int(std::int64_t number) {
  channel().put_int(number);
}

void Stream::put_string(std::string_view text) {
  channel().put_string(text);
}

void Stream::put_ad(std::span<const std::string_view> lines) {
  put_lines(channel(), lines);
  close_ad(channel());
}

void Stream::put_ad(std::span<const std::string> lines) {
  put_lines(channel(), lines);
  close_ad(channel());
}

void Stream::put_report(std::span<const std::string> lines) {
  put_lines(channel(), lines);
}

void Stream::end_message() {
  channel().end_message();
}

std::size_t Stream::unsent_bytes() const {
  return state_->channel.unsent_bytes();
}

Task<> Stream::flush() {
  try {
    for (std::string_view rest = channel().output(); !rest.empty();) {
      const std::size_t written = co_await socket().write_some(rest, state_->end_of_wait());
      rest.remove_prefix(written);
    }
  } catch (const Error& error) {
    channel().fail(error.what());
  }
  channel().output().clear();
}

Task<> Stream::read_more() {
  try {
    const std::size_t count = co_await socket().read_some(channel().input_space(), state_->end_of_wait());
    channel().add_input(count);
  } catch (const ClosedByPeer&) {
    throw ClosedByPeer{channel().peer()};
  } catch (const Error& error) {
    channel().fail(error.what());
  }
}

Task<std::int64_t> Stream::get_int() {
  for (;;) {
    if (const auto number = channel().take_int()) co_return *number;
    co_await read_more();
  }
}

Task<double> Stream::get_real() {
  constexpr double kScale = std::numeric_limits<std::int32_t>::max();
  const std::int64_t fraction = co_await get_int();
  const std::int64_t exponent = co_await get_int();
  const double number = std::scalbln(static_cast<double>(fraction) / kScale, exponent);
  if (!std::isfinite(number)) channel().fail("a number is too large");
  co_return number;
}

Task<std::string> Stream::get_string() {
  for (;;) {
    if (const auto text = channel().take_string()) co_return std::string{*text};
    co_await read_more();
  }
}

Task<> Stream::get_ad(std::function<void(std::string_view line)> take_line) {
  Channel& from = channel();
  std::int64_t lines = co_await get_int();
  if (lines < 0) from.fail("an ad has a negative size");
  while (lines > 0) {
    if (const auto line = from.take_line()) {
      take_line(*line);
      --lines;
    } else {
      co_await read_more();
    }
  }
  for (int closing = 0; closing < 2; ++closing) {
    while (!from.take_string()) co_await read_more();
  }
}

Task<> Stream::end_of_message() {
  while (!channel().skip_message()) co_await read_more();
}

Task<> Stream::exchange() {
  end_message();
  co_await flush();
  co_await end_of_message();
  while (!channel().gather_message()) co_await read_more();
}

bool Stream::is_stale() {
  return channel().has_input() || socket().is_readable();
}

}  // namespace parley::cedar
