#include "negotiator/daemon/service/edit_queue.hpp"

#include <boost/asio/append.hpp>
#include <boost/asio/post.hpp>
#include <boost/asio/use_awaitable.hpp>

#include "negotiator/cedar/net/socket.hpp"

namespace parley::daemon {
namespace {

namespace asio = boost::asio;

/// The coroutine goes on as soon as its own work is done. With co_spawn it would wait for later work too.
cedar::Task<> run_on(asio::thread_pool& thread, const std::function<void()>& work) {
  const auto start = [&thread, &work](auto resume) {
    asio::post(thread, [&work, resume = std::move(resume)]() mutable {
      std::exception_ptr failure;
      try {
        work();
      } catch (...) {
        failure = std::current_exception();
      }
      asio::post(asio::append(std::move(resume), std::move(failure)));
    });
  };
  return asio::async_initiate<decltype(asio::use_awaitable), void(std::exception_ptr)>(start,
                                                                                       asio::use_awaitable);
}

}  // namespace

cedar::Task<> EditQueue::store(std::shared_ptr<OpenDatabase> database, Change change) {
  const std::function<void()> work = [&] { database->buffered.store().update(change); };
  ++unfinished_;
  try {
    co_await run_on(thread_, work);
  } catch (...) {
    --unfinished_;
    throw;
  }
  --unfinished_;
}

cedar::Task<> EditQueue::settle() const {
  using namespace std::chrono_literals;
  const auto deadline = cedar::Clock::now() + 1s;
  while (unfinished_ > 0 && cedar::Clock::now() < deadline) co_await cedar::pause_for(2ms);
}

void EditQueue::after_all(std::function<void()> done) {
  asio::post(thread_, std::move(done));
}

}  // namespace parley::daemon
