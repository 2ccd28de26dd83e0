#pragma once

#include "negotiator/cycle/fair_share/submitter_turn.hpp"

namespace parley::cycle {

/// The pie: the slot weight that one group's submitters share.
struct Pie {
  GroupId group = accounting::kRoot;
  double limit = 0;
  /// Whether the group's use counts against `limit`. It does not for a pool without groups, or when the root
  /// offers what is left to the groups that autoregroup.
  bool counts_group_use = true;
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
        tally_{tally} {}

  /// The queues that can use no more are removed.
  void divide(const Pie& pie, ActiveQueues& queues);

  [[nodiscard]] const LostJobPrios& lost_job_prios() const { return lost_job_prios_; }

 private:
  class Spin;

  const CycleSettings& settings_;
  const MatchableSlots& slots_;
  const UsageTracker& usage_;
  QuotaLimits& limits_;
  SubmitterTurns turns_;
  SharingTally& tally_;
  LostJobPrios lost_job_prios_;
};

}  // namespace parley::cycle
