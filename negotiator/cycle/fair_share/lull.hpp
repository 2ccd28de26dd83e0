#pragma once

#include <algorithm>
#include <cstddef>
#include <limits>

#include "negotiator/cycle/fair_share/active_queues.hpp"
#include "negotiator/cycle/fair_share/pie_shares.hpp"

namespace parley::cycle {

/// Begins with a spin in which nobody was due anything, and tells without another whether that is still so.
class Lull {
 public:
  Lull(const ActiveQueues& places, const PieShares& shares, const UsageTracker& usage)
      : usage_{usage}, shares_{shares}, changes_seen_{usage.changes().size()} {
    for (const ActiveQueue& place : places) note(*place.submitter);
  }

  [[nodiscard]] bool goes_on(double pie) {
    for (const UseChange& change : usage_.changes_since(changes_seen_)) note(usage_[change.submitter]);
    return least_standing_ > shares_.bar_for(pie);
  }

 private:
  void note(const Submitter& submitter) {
    least_standing_ = std::min(least_standing_, PieShares::standing_of(submitter));
  }

  const UsageTracker& usage_;
  PieShares shares_;
  std::size_t changes_seen_;
  double least_standing_ = std::numeric_limits<double>::max();
};

}  // namespace parley::cycle
