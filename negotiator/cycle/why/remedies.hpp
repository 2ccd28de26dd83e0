#pragma once

#include <optional>
#include <span>
#include <vector>

#include "negotiator/cycle/why/job_edits.hpp"
#include "negotiator/cycle/why/trials.hpp"

namespace parley::cycle {

/// A change, and the range in which to seek its amount.
struct Lever {
  Change change;  ///< With an amount that is ample.
  std::int64_t too_little = 0;
  std::int64_t guess = 0;
};

/// What would raise the limit behind a rejection; nothing if no knob does.
[[nodiscard]] std::optional<Lever> lever_for(const Rejection& rejection, const DecidedCycle& cycle,
                                             JobPlace job);

/// Fills in the suggestions, and the partial ones. Each suggestion starts the job, but not without any one of
/// its changes, nor with one unit less of any.
///
/// `held_by` is all that holds the job. After one of `needed` it suits a slot, if it suits none as it is;
/// after one of `optional` it fits one that has room now.
void suggest_remedies(const DecidedCycle& cycle, JobPlace job, Trials& trials,
                      std::span<const Rejection> held_by, std::span<const JobEdit> needed,
                      std::span<const JobEdit> optional, JobExplanation& explanation);

}  // namespace parley::cycle
