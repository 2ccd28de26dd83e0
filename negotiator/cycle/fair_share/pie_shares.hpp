#pragma once

#include <algorithm>
#include <span>

#include "negotiator/cycle/state/usage_tracker.hpp"

namespace parley::cycle {

/// How a pie is divided among submitters, inversely to their priorities.
class PieShares {
 public:
  PieShares() = default;
  /// One priority for each submitter. Their order decides the last bits of every share.
  explicit PieShares(std::span<const double> priorities) {
    for (const double priority : priorities) worst_priority_ = std::max(worst_priority_, priority);
    for (const double priority : priorities) total_weight_ += worst_priority_ / priority;
  }

  [[nodiscard]] double fraction_at(double priority) const {
    return worst_priority_ / (priority * total_weight_);
  }

  [[nodiscard]] static double standing_of(const Submitter& submitter) {
    return submitter.use * submitter.priority;
  }
  /// A submitter whose standing is above this has its whole share of such a pie. The margin covers rounding.
  [[nodiscard]] double bar_for(double pie) const {
    return worst_priority_ / total_weight_ * pie * (1 + 1e-9);
  }

 private:
  double worst_priority_ = 0;
  double total_weight_ = 0;
};

}  // namespace parley::cycle
