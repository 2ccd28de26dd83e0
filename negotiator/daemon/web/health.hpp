#pragma once

#include <chrono>
#include <map>
#include <mutex>
#include <string>
#include <vector>

#include "negotiator/cycle/report/metrics.hpp"
#include "negotiator/pool/schedule.hpp"

namespace parley::web {

/// What is wrong with the daemon now. Any thread may use it, and it reads no clock.
class Health {
 public:
  using Time = std::chrono::steady_clock::time_point;

  struct State {
    std::vector<std::string> problems{};  ///< Each makes the daemon unhealthy.
    std::vector<std::string> warnings{};  ///< It goes on negotiating despite these.
    bool is_behind = false;               ///< The last cycle failed, or the next is long overdue.
    cycle::DaemonFigures figures{};
  };

  explicit Health(Time start) : last_cycle_{start}, last_success_{start} {}

  void expect_cycles(const pool::CycleIntervals& intervals);
  /// `schedd_faults` is the report's.
  void cycle_succeeded(Time now, std::map<std::string, std::string> schedd_faults);
  void cycle_failed(Time now, std::string cause);
  /// Empty for none.
  void set_storage_problem(std::string problem);
  void reloaded(bool was_accepted);

  [[nodiscard]] State state(Time now) const;

 private:
  mutable std::mutex mutex_;
  Time last_cycle_;
  Time last_success_;
  std::chrono::seconds interval_{};
  std::string cycle_failure_;
  std::string storage_problem_;
  std::map<std::string, std::string> schedd_faults_;
  bool was_reload_accepted_ = true;
};

}  // namespace parley::web
