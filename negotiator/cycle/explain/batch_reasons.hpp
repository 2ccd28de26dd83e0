#pragma once

#include <vector>

#include "negotiator/cycle/placement/cycle_parts.hpp"
#include "negotiator/cycle/placement/fair_share.hpp"

namespace parley::cycle {

/// Says why the jobs of a batch got no slot where matches were made. The matcher that made them says whether
/// a slot has room. Whatever kept the job from it, be it a cap, a concurrency limit, the fair share or a
/// rule, gives its own account.
class BatchReasons {
 public:
  BatchReasons(CycleParts& parts, const FairShare& fair_share)
      : parts_{parts},
        placer_{parts.placer},
        fair_share_{fair_share},
        terms_{.by_request = parts.inputs.settings.needs.by_request} {}

  /// Reason::pool_busy if no slot has room, for whatever cause.
  [[nodiscard]] Rejection of(const IdleQueue& queue, const JobBatch& batch);

 private:
  [[nodiscard]] const std::vector<double>& weights();
  [[nodiscard]] Placement lightest_placement(CurrentJob& job, Placement best);
  [[nodiscard]] Rejection refusal_of(CurrentJob& job, const Placement& best);

  CycleParts& parts_;
  Placer& placer_;
  const FairShare& fair_share_;
  SearchTerms terms_;
  std::vector<double> weights_;
};

}  // namespace parley::cycle
