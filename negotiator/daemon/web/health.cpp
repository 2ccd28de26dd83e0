#include "negotiator/daemon/web/health.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <utility>

namespace parley::web {

void Health::raise(const std::string& topic, std::string cause) {
  const std::scoped_lock lock{mutex_};
  causes_[topic] = std::move(cause);
}

void Health::clear(const std::string& topic) {
  const std::scoped_lock lock{mutex_};
  causes_.erase(topic);
}

void Health::expect_cycles(const pool::CycleIntervals& intervals) {
  const std::scoped_lock lock{mutex_};
  stall_limit_ = std::max(kMinStallLimit,
                          3 * std::max({intervals.interval, intervals.min_interval, intervals.cycle_delay}));
}

void Health::cycle_ended(Time now) {
  const std::scoped_lock lock{mutex_};
  last_cycle_ = now;
}

std::vector<std::string> Health::problems(Time now) const {
  const std::scoped_lock lock{mutex_};
  std::vector<std::string> found;
  found.reserve(causes_.size() + 1);
  for (const auto& [topic, cause] : causes_) found.push_back(cause);
  const auto waited = std::chrono::duration_cast<std::chrono::seconds>(now - last_cycle_);
  if (waited > stall_limit_) found.push_back(fmt::format("no cycle has finished for {} s", waited.count()));
  return found;
}

}  // namespace parley::web
