#include "negotiator/pool/live/late_schedds.hpp"

#include <algorithm>
#include <atomic>
#include <mutex>

#include <boost/asio/thread_pool.hpp>

#include "negotiator/cedar/net/socket.hpp"

namespace parley::pool {
namespace {

constexpr int kMaxRest = 16;
constexpr std::chrono::milliseconds kBetweenProbes{250};

}  // namespace

struct LateSchedds::Watch {
  Probe latest_probe() {
    const std::scoped_lock lock{mutex};
    return probe;
  }

  int rest = 0;  ///< The timeouts that pass before the first probe.
  std::atomic<bool> answered = false;
  std::mutex mutex;
  Probe probe;
};

struct LateSchedds::Thread {
  boost::asio::thread_pool pool{1};  ///< When it goes, it drops the calls that are under way.
};

LateSchedds::LateSchedds() = default;
LateSchedds::~LateSchedds() = default;

void LateSchedds::add(const std::string& address, Probe probe, std::chrono::milliseconds timeout) {
  std::shared_ptr<Watch>& watch = watches_[address];
  const int rest = watch ? std::clamp(2 * watch->rest, 2, kMaxRest) : 0;
  watch = std::make_shared<Watch>();
  watch->rest = rest;
  watch->probe = std::move(probe);
  if (!thread_) thread_ = std::make_unique<Thread>();
  cedar::spawn(thread_->pool.get_executor(), keep_calling(watch, rest * timeout));
}

void LateSchedds::renew(const std::string& address, Probe probe) {
  Watch& watch = *watches_.at(address);
  const std::scoped_lock lock{watch.mutex};
  watch.probe = std::move(probe);
}

void LateSchedds::forget_if(const std::function<bool(const std::string&)>& is_over) {
  std::erase_if(watches_, [&](const auto& entry) { return is_over(entry.first); });
}

bool LateSchedds::is_silent(const std::string& address) const {
  const auto found = watches_.find(address);
  return found != watches_.end() && !found->second->answered;
}

cedar::Task<> LateSchedds::keep_calling(std::weak_ptr<Watch> watched, std::chrono::milliseconds pause) {
  for (;; pause = kBetweenProbes) {
    co_await cedar::pause_for(pause);
    const std::shared_ptr<Watch> watch = watched.lock();
    if (!watch) co_return;
    const Probe probe = watch->latest_probe();
    try {
      watch->answered = co_await probe();
    } catch (const std::exception&) {
      watch->answered = true;  // A fault of our own must not shut the schedd out.
    }
    if (watch->answered) co_return;
  }
}

}  // namespace parley::pool
