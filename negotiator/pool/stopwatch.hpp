#pragma once

#include <chrono>
#include <string_view>
#include <utility>
#include <vector>

#include "negotiator/cycle/negotiate.hpp"
#include "negotiator/cycle/report/report.hpp"

namespace parley::pool {

/// Times a cycle in phases, and in laps of several phases.
class Stopwatch final : public cycle::Observer {
 public:
  void phase_ended(std::string_view name) override {
    const auto now = std::chrono::steady_clock::now();
    phases.push_back({name, std::chrono::duration<double>(now - std::exchange(start_, now)).count()});
    lap_ += phases.back().seconds;
  }

  /// The seconds of the phases that ended since the last lap.
  double lap() { return std::exchange(lap_, 0); }

  std::vector<cycle::Report::Phase> phases;

 private:
  std::chrono::steady_clock::time_point start_ = std::chrono::steady_clock::now();
  double lap_ = 0;
};

}  // namespace parley::pool
