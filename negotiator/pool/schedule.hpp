#pragma once

#include <chrono>
#include <optional>

#include "config/configuration.hpp"

namespace parley::pool {

struct CycleIntervals {
  std::chrono::seconds interval{};      ///< The usual time from one start to the next.
  std::chrono::seconds min_interval{};  ///< The least time from one start to the next.
  std::chrono::seconds cycle_delay{};   ///< The least time from an end to the next start.

  /// Those of a live pool. Throws InputError.
  [[nodiscard]] static CycleIntervals from(const config::Configuration& configuration);
};

/// When the next cycle is due. Reads no clock.
class Schedule {
 public:
  using Time = std::chrono::steady_clock::time_point;

  void started(Time now);
  void finished(Time now);
  /// Ends a cycle that reached no collector. The next is due in 1 s, and that doubles each time, up to 16 s.
  void found_no_collector(Time now);
  /// Asks for a cycle as soon as the intervals allow. If one is running, that means another after it.
  void request_cycle();

  [[nodiscard]] bool cycle_is_running() const { return last_start_ && !last_end_; }
  /// Returns nothing while a cycle runs. The time may lie in the past.
  [[nodiscard]] std::optional<Time> next(const CycleIntervals& intervals) const;

 private:
  std::optional<Time> last_start_;
  std::optional<Time> last_end_;
  bool requested_ = false;
  std::optional<std::chrono::seconds> retry_after_;
};

}  // namespace parley::pool
