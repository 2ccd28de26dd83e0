#include "negotiator/cedar/net/socket.hpp"

#include <poll.h>
#include <unistd.h>

#include <cassert>
#include <cstring>
#include <future>
#include <thread>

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

Socket listen_on(const Executor& executor, const Protocol::endpoint& endpoint) {
  const int descriptor = socket(endpoint.protocol().family(), SOCK_STREAM | SOCK_CLOEXEC, 0);
  if (descriptor < 0) fail_with_errno();
  Socket listener{executor, descriptor};
  if (bind(descriptor, endpoint.data(), endpoint.size()) != 0 || listen(descriptor, SOMAXCONN) != 0) {
    fail_with_errno();
  }
  return listener;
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

Socket::Socket(const Executor& executor) : state_{std::make_shared<State>(executor)} {}

Socket::Socket(const Executor& executor, int descriptor) : Socket{executor} {
  Code code;
  state_->socket.assign(Protocol{AF_UNSPEC, 0}, descriptor, code);
  if (code) ::close(descriptor);
  check(code);
  state_->socket.native_non_blocking(true, code);
  check(code);
  state_->socket.set_option(asio::ip::tcp::no_delay{true}, state_->ignored);
}

Task<Socket> Socket::connect(Endpoint endpoint, Deadline deadline) {
  assert(to_ip(endpoint.host));
  Socket result{co_await asio::this_coro::executor};
  State& state = *result.state_;
  const Protocol::endpoint target = to_asio(endpoint);
  co_await state.socket.async_connect(target, state.until(deadline));
  state.finish_wait();
  state.socket.set_option(asio::ip::tcp::no_delay{true}, state.ignored);
  fcntl(state.socket.native_handle(), F_SETFD, FD_CLOEXEC);
  co_return result;
}

Socket Socket::listen(const Executor& executor, const std::string& ip) {
  return listen_on(executor, to_asio({ip, 0}));
}

Socket Socket::listen_at_path(const Executor& executor, const std::string& path) {
  if (path.size() >= sizeof(sockaddr_un::sun_path)) throw Error{"the path exceeds the limit of 107 bytes"};
  return listen_on(executor, asio::local::stream_protocol::endpoint{path});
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

Task<DnsResult> ask_dns(std::function<DnsResult()> question, Deadline deadline) {
  const Executor executor = co_await asio::this_coro::executor;
  int ends[2];
  if (socketpair(AF_UNIX, SOCK_STREAM | SOCK_CLOEXEC, 0, ends) != 0) fail_with_errno();
  // The thread may outlive the executor, so it signals that it is done by closing its end of the pair.
  std::shared_ptr<void> done_signal{nullptr, [end = ends[1]](void*) { ::close(end); }};
  Socket listener{executor, ends[0]};
  std::packaged_task<DnsResult()> work{std::move(question)};
  std::future<DnsResult> answer = work.get_future();
  try {
    std::thread{[work = std::move(work), done_signal = std::move(done_signal)]() mutable {
      work();
    }}.detach();
    co_await listener.wait_readable(deadline);
  } catch (const std::runtime_error&) {
    co_return DnsResult{.is_complete = false};
  }
  co_return answer.get();
}

}  // namespace parley::cedar
