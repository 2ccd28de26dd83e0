#pragma once

#include <chrono>
#include <deque>
#include <optional>

#include "negotiator/daemon/service/outgoing_ad.hpp"
#include "negotiator/process/process_use.hpp"

namespace parley::daemon {

struct MonitorTimes {
  std::chrono::seconds window{};    ///< How far back "recent" reaches.
  std::chrono::seconds interval{};  ///< Of cycles.
};

/// How busy the daemon is, for its ad. Reads no clock.
///
/// condor_negotiator's duty cycle is the share of the time that it spends on cycles and commands. So is
/// this one, although parleyd answers commands during a cycle too.
class SelfMonitor {
 public:
  using Time = std::chrono::steady_clock::time_point;

  /// `use` is always measured on the main thread.
  SelfMonitor(Time now, const ProcessUse& use);

  void cycle_started(Time now);
  void cycle_ended(Time now);
  /// Notes a point from which later figures can be counted.
  void sample(Time now, const ProcessUse& use, const MonitorTimes& times);

  void add_to(OutgoingAd& ad, Time now, const ProcessUse& use, const MonitorTimes& times) const;

 private:
  /// Totals in seconds.
  struct Sample {
    Time time;
    double busy;
    double cpu;
  };

  [[nodiscard]] Sample totals(Time now, const ProcessUse& use) const;

  Sample first_;
  std::deque<Sample> recent_;  ///< The oldest first; never empty.
  std::chrono::duration<double> in_cycles_{};
  std::optional<Time> cycle_start_;
};

}  // namespace parley::daemon
