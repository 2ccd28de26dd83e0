#pragma once

#include "negotiator/cycle/placement/placement.hpp"

namespace parley::cycle {

struct SearchTerms {
  bool by_rank_only = false;
  bool free_only = false;
  /// A slot must have what the job requests, and a partitionable one costs only that. HTCondor goes by
  /// Requirements alone, and charges all of a slot that has no consumption policy.
  bool by_request = false;
};

struct Finding {
  std::optional<Placement> best{};
  // Why slots that matched were passed over. Complete only when there is no best.
  bool refused_for_cost = false;
  bool refused_for_concurrency = false;
  const SlotRule* refused_by = nullptr;
  /// An expression took too long and was given up, so slots may have been missed.
  bool gave_up = false;
};

/// The best place within the allowance and the cycle's rules. It is for the caller to see that the job's
/// gate is open.
[[nodiscard]] Finding find_place(CycleState& cycle, CurrentJob& applicant, const SubmitterLimits& allowance,
                                 const SearchTerms& terms);

/// The same for a job that is to be matched: nothing if its gate is shut, and a warning if it is too costly.
[[nodiscard]] Finding seek_match(CycleState& cycle, CurrentJob& applicant, const SubmitterLimits& allowance,
                                 const SearchTerms& terms);

/// Makes the match, and takes the job off `run`, which is the applicant's.
void place(CycleState& cycle, const CurrentJob& applicant, JobBatch& run, const Placement& placement,
           GroupId negotiating_group);

}  // namespace parley::cycle
