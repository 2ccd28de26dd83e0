#pragma once

#include <cstdint>
#include <vector>

#include "accounting/groups/group_figures.hpp"
#include "negotiator/cycle/state/demand.hpp"
#include "negotiator/cycle/state/warnings.hpp"

namespace parley::cycle {

/// Allocates the pool to the groups and orders them by GROUP_SORT_EXPR, for one round after another.
class GroupAllocator {
 public:
  /// All but `order` are by GroupId.
  struct Round {
    std::vector<double> allocated;
    std::vector<double> use;  ///< At the start of the round.
    std::vector<GroupId> order;
  };

  GroupAllocator(const CycleInputs& inputs, const SlotTable& slots, const Demand& demand,
                 const UsageTracker& usage, const QuotaLimits& limits, classad::Evaluator& evaluator,
                 Warnings& warnings);

  const Round& next_round();

  /// A group that used less than its allocation asks for no more than it has in the next round, so that
  /// others get the rest. Returns whether there is such a group. A shortfall below `spared` is none.
  bool cut_unusable_demand(double spared);
  void cut_demand_of(GroupId group);

  /// Notes which groups got whole slots out of fractions in the latest round, so that others do next time. It
  /// goes by the allocation, whether or not the slots were then matched.
  void record_remainder_slots();

  [[nodiscard]] double own_quota(GroupId group) const { return quotas_[group].own; }

  /// As of the first round, by GroupId. What depends on the matches is not filled in.
  [[nodiscard]] const std::vector<accounting::GroupFigures>& figures() const { return figures_; }

 private:
  void describe(const std::vector<double>& sort_keys);

  const CycleSettings& settings_;
  const accounting::GroupTree& tree_;
  const SlotTable& slots_;
  const UsageTracker& usage_;
  classad::Evaluator& evaluator_;
  Warnings& warnings_;
  std::vector<accounting::Quota> quotas_;
  std::vector<double> demand_;
  std::vector<std::int64_t> last_remainder_slot_;  ///< When each group last got one.
  std::vector<bool> got_remainder_slot_;
  Round round_;
  std::vector<accounting::GroupFigures> figures_;
};

}  // namespace parley::cycle
