#pragma once

#include <cstdint>
#include <optional>
#include <set>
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
  /// Under GROUP_QUOTA_ROUND_ROBIN_RATE a round has many passes over the groups. Both ways decide the same.
  enum class Passes : std::uint8_t {
    lean,   ///< All but the last leave out what can bring nothing.
    plain,  ///< Each gives every submitter of every group its turn.
  };

  Rounds(const CycleSettings& settings, const MatchableSlots& slots, Demand& demand,
         const UsageTracker& usage, QuotaLimits& limits, GroupAllocator& allocator, Placer& placer,
         Passes passes = Passes::lean);

  void share_out() override;
  [[nodiscard]] SharingTally tally() const override { return tally_; }
  [[nodiscard]] Rejection refusal(const CurrentJob& job, const Placement& placement) const override;
  void explain(GroupId group, const Outcome& outcome, GroupExplanation& explanation) const override;

 private:
  using Round = GroupAllocator::Round;

  struct Pass {
    const Round& round;
    double widest_gap;  ///< Between any group's use and its target. The last pass has this step.
    double step = 0;
    bool is_interim = false;
  };

  /// Returns whether a cap has kept a further group from its allocation.
  bool cut_demand_above_caps(const Round& round);
  void serve_groups(const Round& round);
  /// If that did nothing, returns the step up to which it would do nothing again with the same use.
  std::optional<double> serve(GroupId group, const Pass& pass);
  [[nodiscard]] double target_of(GroupId group, const Round& round) const;
  /// Before hard quotas.
  [[nodiscard]] double limit_at(GroupId group, const Pass& pass, double step) const;
  [[nodiscard]] double last_step_at_same_limit(GroupId group, const Pass& pass) const;

  const CycleSettings& settings_;
  const accounting::GroupTree& tree_;
  const MatchableSlots& slots_;
  Demand& demand_;
  const UsageTracker& usage_;
  QuotaLimits& limits_;
  GroupAllocator& allocator_;
  const Placer& placer_;
  Passes passes_;
  SharingTally tally_;
  PieSpinner spinner_;
  RoundRobinPace pace_;
  std::vector<ActiveQueues> queues_;  ///< By GroupId.
  std::set<GroupId> cut_by_caps_;
};

}  // namespace parley::cycle
