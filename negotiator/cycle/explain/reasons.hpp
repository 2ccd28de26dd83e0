#pragma once

#include <vector>

#include "negotiator/cycle/empty_pool/empty_pool.hpp"
#include "negotiator/cycle/placement/fair_share.hpp"
#include "negotiator/cycle/placement/placer.hpp"

namespace parley::cycle {

/// Says why each job is still idle, once the pool is shared out. The matcher that made the matches says
/// whether a slot has room. Whatever kept the job from it, be it a concurrency limit, the fair share or a
/// rule, gives its own account.
class ReasonFinder {
 public:
  ReasonFinder(const PolicyNeeds& needs, const SlotTable& table, const UsageTracker& usage, Placer& placer,
               const FairShare& fair_share, const StepAllowances& allowances)
      : terms_{.by_request = needs.by_request},
        table_{table},
        usage_{usage},
        placer_{placer},
        fair_share_{fair_share},
        allowances_{allowances} {}

  /// Every idle job is in one of the rejections. They are sorted by job.
  [[nodiscard]] std::vector<Rejection> for_all(const Demand& demand, EmptyPool& empty_pool);

 private:
  [[nodiscard]] Rejection for_batch(const IdleQueue& queue, const JobBatch& batch);

  SearchTerms terms_;
  const SlotTable& table_;
  const UsageTracker& usage_;
  Placer& placer_;
  const FairShare& fair_share_;
  const StepAllowances& allowances_;
};

}  // namespace parley::cycle
