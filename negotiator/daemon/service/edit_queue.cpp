#include "negotiator/daemon/service/edit_queue.hpp"

#include <boost/asio/post.hpp>

#include "negotiator/cedar/net/socket.hpp"
#include "negotiator/daemon/service/run_on.hpp"

namespace parley::daemon {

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
  boost::asio::post(thread_, std::move(done));
}

}  // namespace parley::daemon
