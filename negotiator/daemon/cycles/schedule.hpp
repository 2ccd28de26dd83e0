#pragma once

#include <chrono>
#include <optional>

namespace parley::daemon {

struct CycleIntervals {
  std::chrono::seconds interval{};      ///< From start to start, usually.
  std::chrono::seconds min_interval{};  ///< From start to start, at least.
  std::chrono::seconds cycle_delay{};   ///< From end to start, at least.
};

/// When the next cycle is due. Reads no clock.
class Schedule {
 public:
  using Time = std::chrono::steady_clock::time_point;

  void started(Time now);
  void finished(Time now);
  /// Ends a cycle that did not reach the pool. The next comes soon, though later with each miss in a row.
  void missed(Time now);
  /// Asks for a cycle as soon as the pace allows. If one is running, that means another after it.
  void request_cycle();

  /// Nothing while a cycle runs. The time may lie in the past.
  [[nodiscard]] std::optional<Time> next(const CycleIntervals& pace) const;

 private:
  std::optional<Time> last_start_;
  std::optional<Time> last_end_;
  bool hurried_ = false;
  std::optional<std::chrono::seconds> retry_after_;
};

}  // namespace parley::daemon
