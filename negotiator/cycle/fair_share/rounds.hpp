#pragma once

#include <vector>

#include "negotiator/cycle/fair_share/pie_spin.hpp"
#include "negotiator/cycle/fair_share/round_robin.hpp"
#include "negotiator/cycle/placement/fair_share.hpp"
#include "negotiator/cycle/state/group_allocator.hpp"

namespace parley::cycle {

/// HTCondor's fair share. It allocates the pool to the groups and lets each divide its part, in rounds that
/// pass on what a group could not use.
class Rounds final : public FairShare {
 public:
  Rounds(const CycleSettings& settings, const MatchableSlots& slots, Demand& demand,
         const UsageTracker& usage, QuotaLimits& limits, GroupAllocator& allocator, Placer& placer);

  void share_out() override;
  [[nodiscard]] SharingTally tally() const override { return tally_; }
  [[nodiscard]] Rejection refusal(const CurrentJob& job, const Placement& placement) const override;
  void explain(GroupId group, const Outcome& outcome, GroupExplanation& explanation) const override;

 private:
  using Round = GroupAllocator::Round;

  void serve_groups(const Round& round);
  void serve(GroupId group, const Round& round, double step, double widest_gap);
  [[nodiscard]] double limit_of(GroupId group, const Round& round, double step, double widest_gap) const;

  const CycleSettings& settings_;
  const accounting::GroupTree& tree_;
  const MatchableSlots& slots_;
  const UsageTracker& usage_;
  QuotaLimits& limits_;
  GroupAllocator& allocator_;
  const Placer& placer_;
  SharingTally tally_;
  PieSpinner spinner_;
  RoundRobinPace pace_;
  std::vector<ActiveQueues> queues_;  ///< By GroupId.
};

}  // namespace parley::cycle
