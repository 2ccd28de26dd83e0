#include "negotiator/cedar/net/socket.hpp"

#include <fmt/core.h>
#include <poll.h>
#include <unistd.h>

#include <cassert>
#include <cstring>
#include <numeric>
#include <random>

#include <boost/asio/co_spawn.hpp>
#include <boost/asio/detached.hpp>
#include <boost/asio/generic/stream_protocol.hpp>
#include <boost/asio/ip/tcp.hpp>
#include <boost/asio/local/stream_protocol.hpp>
#include <boost/asio/redirect_error.hpp>
#include <boost/asio/steady_timer.hpp>
#include <boost/asio/use_awaitable.hpp>

namespace parley::cedar {
namespace {

namespace asio = boost::asio;
using Protocol = asio::generic::stream_protocol;
using Code = boost::system::error_code;

[[noreturn]] void fail_with_errno() {
  throw Error{std::generic_category().message(errno)};
}

void check(const Code& code) {
  if (code == asio::error::eof) throw ClosedByPeer{};
  if (code) throw Error{code.message()};
}

Protocol::endpoint to_asio(const Endpoint& endpoint) {
  Code code;
  const auto ip = asio::ip::make_address(endpoint.host, code);
  check(code);
  return asio::ip::tcp::endpoint{ip, endpoint.port};
}

/// Opens a socket with this address. A port that a closed connection still lingers on counts as free.
int open_bound(const Protocol::endpoint& endpoint) {
  const int descriptor = socket(endpoint.protocol().family(), SOCK_STREAM | SOCK_CLOEXEC, 0);
  if (descriptor < 0) fail_with_errno();
  const int yes = 1;
  setsockopt(descriptor, SOL_SOCKET, SO_REUSEADDR, &yes, sizeof yes);
  if (bind(descriptor, endpoint.data(), endpoint.size()) == 0) return descriptor;
  const int cause = errno;
  ::close(descriptor);
  errno = cause;
  return -1;
}

/// Gives nothing if the address is in use.
std::optional<Socket> listen_on(const Executor& executor, const Protocol::endpoint& endpoint) {
  const int descriptor = open_bound(endpoint);
  std::optional<Socket> listener;
  if (descriptor >= 0) {
    listener.emplace(executor, descriptor);
    if (listen(descriptor, SOMAXCONN) == 0) return listener;
  }
  if (errno != EADDRINUSE) fail_with_errno();
  return std::nullopt;
}

/// Every port of the range, from a random one on, so that the first to be tried is seldom taken.
std::vector<std::uint16_t> ports_to_try(PortRange range) {
  std::vector<std::uint16_t> ports(range.high - range.low + 1);
  std::iota(ports.begin(), ports.end(), range.low);
  std::ranges::rotate(ports,
                      ports.begin() + static_cast<std::ptrdiff_t>(std::random_device{}() % ports.size()));
  return ports;
}

[[noreturn]] void fail_without_port(PortRange range) {
  throw Error{range.low == range.high ? fmt::format("port {} is in use", range.low)
                                      : fmt::format("ports {} to {} are all in use", range.low, range.high)};
}

}  // namespace

struct Socket::State : std::enable_shared_from_this<State> {
  explicit State(const Executor& executor) : socket{executor}, timer{executor} {}

  /// Starts the clock of one wait, and gives its completion token.
  auto until(Deadline deadline) {
    if (deadline <= Clock::now()) close("it took too long");
    if (!closed_because.empty()) throw Error{closed_because};
    timer.expires_at(deadline);
    timer.async_wait([weak = weak_from_this(), wait = ++waits](const Code& cancelled) {
      // The timer may fire after the operation has completed but before its coroutine resumes. cancel()
      // leaves such an operation alone, whereas close() would lose its result.
      const auto self = weak.lock();
      if (cancelled || !self || self->waits != wait) return;
      self->is_late = true;
      self->socket.cancel(self->ignored);
    });
    return asio::redirect_error(asio::use_awaitable, outcome);
  }

  void finish_wait() {
    ++waits;
    timer.cancel();
    if (std::exchange(is_late, false) && outcome) close("it did not answer in time");
    if (!closed_because.empty()) throw Error{closed_because};
    check(outcome);
  }

  void close(std::string_view reason) {
    if (closed_because.empty()) closed_because = reason;
    socket.close(ignored);
  }

  Protocol::socket socket;
  asio::steady_timer timer;
  Code outcome;
  Code ignored;
  std::uint64_t waits = 0;
  bool is_late = false;
  std::string closed_because;
};

Socket::Socket(const Executor& executor, int descriptor) : state_{std::make_shared<State>(executor)} {
  Code code;
  state_->socket.assign(Protocol{AF_UNSPEC, 0}, descriptor, code);
  if (code) ::close(descriptor);
  check(code);
  state_->socket.native_non_blocking(true, code);
  check(code);
  state_->socket.set_option(asio::ip::tcp::no_delay{true}, state_->ignored);
}

Task<Socket> Socket::connect(Endpoint endpoint, Source source, Deadline deadline) {
  assert(to_ip(endpoint.host));
  const Executor executor = co_await asio::this_coro::executor;
  const Protocol::endpoint target = to_asio(endpoint);
  if (source.ip.empty()) source.ip = any_address_like(endpoint.host);
  for (const std::uint16_t port : ports_to_try(source.ports)) {
    // The kernel can give a port to several connections only if it chooses that port at connect().
    const bool is_free_choice = port == 0 && source.ip == any_address_like(endpoint.host);
    const int descriptor = is_free_choice ? socket(target.protocol().family(), SOCK_STREAM | SOCK_CLOEXEC, 0)
                                          : open_bound(to_asio({source.ip, port}));
    if (descriptor < 0 && errno == EADDRINUSE) continue;
    if (descriptor < 0) fail_with_errno();
    Socket result{executor, descriptor};
    State& state = *result.state_;
    co_await state.socket.async_connect(target, state.until(deadline));
    const bool is_taken = port != 0 && state.outcome == boost::system::errc::address_not_available;
    if (is_taken) continue;
    state.finish_wait();
    co_return result;
  }
  fail_without_port(source.ports);
}

Socket Socket::listen(const Executor& executor, const std::string& ip, PortRange ports) {
  for (const std::uint16_t port : ports_to_try(ports)) {
    if (auto listener = listen_on(executor, to_asio({ip, port}))) return std::move(*listener);
  }
  fail_without_port(ports);
}

Socket Socket::listen_at_path(const Executor& executor, const std::string& path) {
  if (path.size() >= sizeof(sockaddr_un::sun_path)) throw Error{"the path exceeds the limit of 107 bytes"};
  auto listener = listen_on(executor, asio::local::stream_protocol::endpoint{path});
  if (!listener) throw Error{"the file exists"};
  return std::move(*listener);
}

Task<Socket> Socket::accept() {
  for (;;) {
    co_await wait_readable(Deadline::max());
    const int descriptor = accept4(state_->socket.native_handle(), nullptr, nullptr, SOCK_CLOEXEC);
    if (descriptor >= 0) co_return Socket{state_->socket.get_executor(), descriptor};
    if (errno != EAGAIN && errno != EINTR && errno != ECONNABORTED) fail_with_errno();
  }
}

Task<Socket> Socket::receive_socket(Deadline deadline) {
  co_await wait_readable(deadline);
  char byte = 0;
  iovec data{&byte, 1};
  // With room for just one descriptor, the kernel closes any others.
  alignas(cmsghdr) char control[CMSG_LEN(sizeof(int))] = {};
  msghdr message{nullptr, 0, &data, 1, control, sizeof control, 0};
  if (recvmsg(state_->socket.native_handle(), &message, MSG_CMSG_CLOEXEC) < 0) fail_with_errno();
  const cmsghdr* header = CMSG_FIRSTHDR(&message);
  if (header == nullptr || header->cmsg_type != SCM_RIGHTS || header->cmsg_len != sizeof control) {
    throw Error{"it passed no socket"};
  }
  int descriptor = -1;
  std::memcpy(&descriptor, CMSG_DATA(header), sizeof descriptor);
  co_return Socket{state_->socket.get_executor(), descriptor};
}

Task<std::size_t> Socket::read_some(std::span<char> space, Deadline deadline) {
  assert(!space.empty());
  const std::size_t count = co_await state_->socket.async_read_some(asio::buffer(space.data(), space.size()),
                                                                    state_->until(deadline));
  state_->finish_wait();
  co_return count;
}

Task<std::size_t> Socket::write_some(std::string_view bytes, Deadline deadline) {
  const std::size_t count =
      co_await state_->socket.async_write_some(asio::buffer(bytes), state_->until(deadline));
  state_->finish_wait();
  co_return count;
}

Task<> Socket::wait_readable(Deadline deadline) {
  co_await state_->socket.async_wait(asio::socket_base::wait_read, state_->until(deadline));
  state_->finish_wait();
}

void Socket::close(std::string_view reason) {
  state_->close(reason);
}

bool Socket::is_readable() const {
  pollfd request{state_->socket.native_handle(), POLLIN, 0};
  return !state_->socket.is_open() || poll(&request, 1, 0) != 0;
}

Endpoint Socket::local() const {
  Code code;
  const auto endpoint = state_->socket.local_endpoint(code);
  check(code);
  return to_endpoint(*endpoint.data(), endpoint.size());
}

Endpoint Socket::remote() const {
  Code code;
  const auto endpoint = state_->socket.remote_endpoint(code);
  check(code);
  return to_endpoint(*endpoint.data(), endpoint.size());
}

bool Socket::is_within_host() const {
  const std::string host = remote().host;
  return host == local().host || host.starts_with("127.") || host == "::1";
}

void spawn(const Executor& executor, Task<> task) {
  asio::co_spawn(executor, std::move(task), asio::detached);
}

Task<> pause_for(Clock::duration time) {
  asio::steady_timer timer{co_await asio::this_coro::executor, time};
  Code ignored;
  co_await timer.async_wait(asio::redirect_error(asio::use_awaitable, ignored));
}

}  // namespace parley::cedar
