#include "negotiator/cedar/net/blocking.hpp"

#include <unistd.h>

#include <future>
#include <thread>

#include <boost/asio/this_coro.hpp>

namespace parley::cedar {

Task<bool> run_blocking(std::function<void()> work, Deadline deadline) {
  const Executor executor = co_await boost::asio::this_coro::executor;
  int ends[2];
  if (socketpair(AF_UNIX, SOCK_STREAM | SOCK_CLOEXEC, 0, ends) != 0)
    throw Error{std::generic_category().message(errno)};
  // The thread may outlive the executor, so it signals that it is done by closing its end of the pair.
  std::shared_ptr<void> done_signal{nullptr, [end = ends[1]](void*) { ::close(end); }};
  Socket listener{executor, ends[0]};
  std::packaged_task<void()> task{std::move(work)};
  std::future<void> outcome = task.get_future();
  try {
    std::thread{[task = std::move(task), done_signal = std::move(done_signal)]() mutable {
      task();
    }}.detach();
    co_await listener.wait_readable(deadline);
  } catch (const std::runtime_error&) {
    co_return false;
  }
  outcome.get();
  co_return true;
}

}  // namespace parley::cedar
