#pragma once

#include <span>
#include <vector>

#include "negotiator/cycle/why/mismatches.hpp"

namespace parley::cycle {

/// Changes to a job, and how many slots it then fits.
struct JobEdit {
  std::vector<Change> changes;
  std::size_t slots;
};

/// Edits after which the job fits some of `slots`, the smallest first. Each has been tried on them. No
/// request falls below 1. `pool` is all the slots, emptied.
[[nodiscard]] std::vector<JobEdit> job_edits(JobProbe& probe, const SlotList& slots, const SlotList& pool,
                                             const Mismatches& mismatches);

/// Whether `changes` do all that `fewer` do, if perhaps with other values.
[[nodiscard]] bool includes(std::span<const Change> changes, std::span<const Change> fewer);

/// Makes variants of a job's ad. They borrow from it, and live as long as this object.
class JobEditor {
 public:
  /// Changes of other kinds than attributes and requests are passed over.
  [[nodiscard]] const classad::Ad& edited(const classad::Ad& job, std::span<const Change> changes);
  /// The same ad in one layer, as a cycle takes it.
  [[nodiscard]] classad::Ad flattened(const classad::Ad& job);

 private:
  classad::Arena arena_;
  classad::ExprPool expressions_;
};

}  // namespace parley::cycle
