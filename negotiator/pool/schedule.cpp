#include "negotiator/pool/schedule.hpp"

#include <algorithm>
#include <cassert>

namespace parley::pool {

CycleIntervals CycleIntervals::from(const config::Configuration& configuration) {
  const auto seconds = [&](const char* knob) { return std::chrono::seconds{configuration.integer(knob)}; };
  return {.interval = seconds("NEGOTIATOR_INTERVAL"),
          .min_interval = seconds("NEGOTIATOR_MIN_INTERVAL"),
          .cycle_delay = seconds("NEGOTIATOR_CYCLE_DELAY")};
}

void Schedule::started(Time now) {
  assert(!cycle_is_running());
  last_start_ = now;
  last_end_.reset();
  requested_ = false;
}

void Schedule::finished(Time now) {
  assert(cycle_is_running());
  last_end_ = now;
  retry_after_.reset();
}

void Schedule::found_no_collector(Time now) {
  constexpr std::chrono::seconds kFirstRetry{1};
  constexpr std::chrono::seconds kMaxRetry{16};
  assert(cycle_is_running());
  last_end_ = now;
  retry_after_ = retry_after_ ? std::min(2 * *retry_after_, kMaxRetry) : kFirstRetry;
}

void Schedule::request_cycle() {
  requested_ = true;
}

std::optional<Schedule::Time> Schedule::next(const CycleIntervals& intervals) const {
  if (!last_start_) return Time{};
  if (cycle_is_running()) return std::nullopt;
  if (retry_after_) return *last_end_ + std::min(*retry_after_, intervals.interval);
  const Time earliest = std::max(*last_start_ + intervals.min_interval, *last_end_ + intervals.cycle_delay);
  return requested_ ? earliest : std::max(earliest, *last_start_ + intervals.interval);
}

}  // namespace parley::pool
