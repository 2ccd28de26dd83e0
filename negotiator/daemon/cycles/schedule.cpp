#include "negotiator/daemon/cycles/schedule.hpp"

#include <algorithm>

namespace parley::daemon {

void Schedule::started(Time now) {
  last_start_ = now;
  last_end_.reset();
  hurried_ = false;
}

void Schedule::finished(Time now) {
  last_end_ = now;
  retry_after_.reset();
}

void Schedule::missed(Time now) {
  constexpr std::chrono::seconds kFirst{1};
  constexpr std::chrono::seconds kLongest{16};
  last_end_ = now;
  retry_after_ = retry_after_ ? std::min(2 * *retry_after_, kLongest) : kFirst;
}

void Schedule::request_cycle() {
  hurried_ = true;
}

std::optional<Schedule::Time> Schedule::next(const CycleIntervals& pace) const {
  if (!last_start_) return Time{};
  if (!last_end_) return std::nullopt;
  if (retry_after_) return *last_end_ + std::min(*retry_after_, pace.interval);
  const Time earliest = std::max(*last_start_ + pace.min_interval, *last_end_ + pace.cycle_delay);
  return hurried_ ? earliest : std::max(earliest, *last_start_ + pace.interval);
}

}  // namespace parley::daemon
