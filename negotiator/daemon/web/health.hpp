#pragma once

#include <chrono>
#include <map>
#include <mutex>
#include <string>
#include <vector>

#include "negotiator/pool/schedule.hpp"

namespace parley::web {

/// What is wrong with the daemon now. Any thread may use it, and it reads no clock.
class Health {
 public:
  using Time = std::chrono::steady_clock::time_point;

  explicit Health(Time start) : last_cycle_{start} {}

  /// The problem stands until its topic is raised again or cleared.
  void raise(const std::string& topic, std::string cause);
  void clear(const std::string& topic);

  void expect_cycles(const pool::CycleIntervals& intervals);
  /// Call this after every cycle, even one that failed.
  void cycle_ended(Time now);

  [[nodiscard]] std::vector<std::string> problems(Time now) const;

 private:
  static constexpr std::chrono::seconds kMinStallLimit{600};

  mutable std::mutex mutex_;
  std::map<std::string, std::string> causes_;
  Time last_cycle_;
  std::chrono::seconds stall_limit_ = kMinStallLimit;  ///< A longer time without a cycle is a problem.
};

}  // namespace parley::web
