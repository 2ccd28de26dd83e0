#pragma once

#include <algorithm>
#include <cassert>
#include <functional>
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

/// HTCondor's ALLOW_PSLOT_PREEMPTION: takes the children that may be preempted, lowest rank first, until
/// `is_enough(victim, left, kind)` says so. `job_rank` is the parent's Rank for the job; that and its
/// ChildCurrentRank stand in for the children's own.
template <typename MayPreempt, typename IsEnough>
void take_children(const Slot& parent, SubmitterId submitter, double job_rank, MayPreempt may_preempt,
                   IsEnough is_enough) {
  assert(std::ranges::is_sorted(parent.children, {}, &Child::current_rank));
  Amounts left = parent.left;
  MatchKind kind = MatchKind::rank;
  for (const ChildIndex i : parent.children.indexes()) {
    const Child& child = parent.children[i];
    const auto accepts_job = [&] { return child.current_rank <= job_rank; };
    if (!accepts_job()) return;  // The later children rank their jobs higher still.
    if (child.spoken_for) continue;
    const auto ground = preemption_kind(
        child.occupant, submitter, [&] { return child.current_rank < job_rank; },
        [&] { return may_preempt(i); }, accepts_job);
    if (!ground) continue;
    kind = std::min(kind, *ground);
    std::ranges::transform(left, child.amounts, left.begin(), std::plus{});
    if (is_enough(i, left, kind)) return;
  }
}

}  // namespace parley::match
