#pragma once

#include <chrono>
#include <cstdint>
#include <ctime>
#include <map>
#include <vector>

#include "negotiator/cycle/report/report.hpp"

namespace parley::pool {

enum class Phase : std::uint8_t {
  read_slots,
  read_jobs,
  read_priorities,
  queue,
  index,
  match,
  reasons,
  deliver,
  store
};

/// Times a cycle in phases.
class Stopwatch {
 public:
  /// Adds the time since the previous call to the phase, which may have had some before.
  void count_as(Phase phase);

  /// Those that had any time, in the order of Phase.
  [[nodiscard]] std::vector<cycle::Report::Phase> phases() const;
  [[nodiscard]] cycle::Report::Seconds seconds() const;
  [[nodiscard]] cycle::Report::HtcondorPhases htcondor_phases() const;

 private:
  std::chrono::steady_clock::time_point start_ = std::chrono::steady_clock::now();
  std::clock_t cpu_start_ = std::clock();
  std::map<Phase, cycle::Report::Time> times_;
};

}  // namespace parley::pool
