#pragma once

#include <optional>
#include <vector>

#include "negotiator/cycle/fair_share/bystanders.hpp"
#include "negotiator/cycle/fair_share/lull.hpp"
#include "negotiator/cycle/fair_share/submitter_turn.hpp"

namespace parley::cycle {

/// The pie: the slot weight that one group's submitters share.
struct Pie {
  GroupId group = accounting::kRoot;
  double limit = 0;
  /// Whether the group's use counts against `limit`. It does not for a pool without groups, or when the root
  /// offers what is left to the groups that autoregroup.
  bool counts_group_use = true;
  /// The group has another pie in this round, whose figures will replace those of this one in QuotaLimits. So
  /// turns that can bring nothing may be left out.
  bool is_interim = false;
};

/// Shares a pie among submitters, inversely to their priorities. As in HTCondor, one offer to all of them is
/// a spin, and what some leave goes round again.
class PieSpinner {
 public:
  PieSpinner(const CycleSettings& settings, const MatchableSlots& slots, const UsageTracker& usage,
             QuotaLimits& limits, SubmitterTurns turns, SharingTally& tally)
      : settings_{settings},
        slots_{slots},
        usage_{usage},
        limits_{limits},
        turns_{std::move(turns)},
        tally_{tally},
        bystanders_{usage} {}

  /// The queues that can use no more are removed. Some others may be missing until a pie that is not interim.
  /// Returns true only if nothing happened, and nothing would with the same use and no higher limit.
  bool divide(const Pie& pie, ActiveQueues& queues);

  /// Whether places are missing from the queues of autoregroup.
  [[nodiscard]] bool has_bystanders() const { return !bystanders_.empty(); }

  [[nodiscard]] const LostJobPrios& lost_job_prios() const { return lost_job_prios_; }

 private:
  class Spin;

  [[nodiscard]] bool may_preempt_by_rank();

  const CycleSettings& settings_;
  const MatchableSlots& slots_;
  const UsageTracker& usage_;
  QuotaLimits& limits_;
  SubmitterTurns turns_;
  SharingTally& tally_;
  LostJobPrios lost_job_prios_;
  Bystanders bystanders_;
  std::optional<Lull> lull_;
  PieShares first_shares_;  ///< Of the latest first spin.
  // Scratch space for weighing priorities.
  std::vector<std::size_t> counted_in_spin_;  ///< By SubmitterId.
  std::vector<double> priorities_;
  std::optional<bool> may_preempt_by_rank_;  ///< Nothing until it matters.
};

}  // namespace parley::cycle
