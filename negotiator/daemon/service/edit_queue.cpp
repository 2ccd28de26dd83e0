#include "negotiator/daemon/service/edit_queue.hpp"

#include <boost/asio/co_spawn.hpp>
#include <boost/asio/post.hpp>
#include <boost/asio/use_awaitable.hpp>

#include "negotiator/cedar/net/socket.hpp"

namespace parley::daemon {
namespace {

namespace asio = boost::asio;

cedar::Task<> store_now(accounting::Store& store, const EditQueue::Change& change) {
  store.update(change);
  co_return;
}

}  // namespace

cedar::Task<> EditQueue::store(std::shared_ptr<OpenDatabase> database, Change change) {
  ++unfinished_;
  try {
    co_await asio::co_spawn(thread_, store_now(database->writer.store(), change), asio::use_awaitable);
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
