#pragma once

#include <cstdint>

#include "negotiator/cycle/model/cycle_settings.hpp"

namespace parley::simulation {

/// The simulated time, and an evaluator for which it is that time.
class Clock {
 public:
  Clock(const cycle::CycleSettings& settings, std::int64_t start)
      : settings_{settings}, now_{start}, evaluator_{settings.environment(start)} {}

  void set(std::int64_t now) {
    now_ = now;
    evaluator_ = classad::Evaluator{settings_.environment(now)};
  }
  [[nodiscard]] std::int64_t now() const { return now_; }
  /// The reference stays valid.
  [[nodiscard]] classad::Evaluator& evaluator() { return evaluator_; }

 private:
  const cycle::CycleSettings& settings_;
  std::int64_t now_;
  classad::Evaluator evaluator_;
};

}  // namespace parley::simulation
