#pragma once

#include <optional>

#include "negotiator/match/slot.hpp"

namespace parley::match {

/// HTCondor's rule for whether a job may preempt a claim, and on which ground. A slot that prefers the job to
/// the one that it runs is taken by rank, even from the job's own submitter. Otherwise the claim must be
/// another submitter's, PREEMPTION_REQUIREMENTS must hold, and the slot must rank the job no lower.
///
/// The three predicates answer the Rules of the same names. Each is called only if its answer matters.
template <typename PrefersJob, typename MayPreempt, typename AcceptsJob>
[[nodiscard]] std::optional<MatchKind> preemption_kind(SubmitterId occupant, SubmitterId submitter,
                                                       PrefersJob prefers_job, MayPreempt may_preempt,
                                                       AcceptsJob accepts_job) {
  if (prefers_job()) return MatchKind::rank;
  if (occupant != submitter && may_preempt() && accepts_job()) return MatchKind::priority;
  return std::nullopt;
}

}  // namespace parley::match
