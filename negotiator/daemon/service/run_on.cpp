#include "negotiator/daemon/service/run_on.hpp"

#include <boost/asio/append.hpp>
#include <boost/asio/post.hpp>
#include <boost/asio/use_awaitable.hpp>

namespace parley::daemon {

namespace asio = boost::asio;

cedar::Task<> run_on(asio::thread_pool& threads, const std::function<void()>& work) {
  const auto start = [&threads, &work](auto resume) {
    asio::post(threads, [&work, resume = std::move(resume)]() mutable {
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

}  // namespace parley::daemon
