#pragma once

#include "negotiator/cycle/model/explanation.hpp"
#include "negotiator/cycle/model/outcome.hpp"
#include "negotiator/cycle/placement/placement.hpp"

namespace parley::cycle {

/// Decides whose job gets a slot next.
class FairShare {
 public:
  virtual ~FairShare() = default;

  /// Matches jobs until the pool is shared out. It takes at least one round from the GroupAllocator.
  virtual void share_out() = 0;
  [[nodiscard]] virtual SharingTally tally() const { return {}; }

  /// The limit that kept the job from a placement that it could otherwise have now.
  [[nodiscard]] virtual Rejection refusal(const CurrentJob& job, const Placement& placement) const = 0;

  /// Adds the steps between the group's demand and its use.
  virtual void explain(GroupId group, const Outcome& outcome, GroupExplanation& explanation) const = 0;
};

/// Work that a policy does around the fair share.
class SharingHook {
 public:
  virtual ~SharingHook() = default;
  /// It may make matches, and take jobs out of their queues.
  virtual void before_sharing() = 0;
  /// It must set aside the jobs that it took out and did not match.
  virtual void after_sharing(Plan& plan) = 0;
};

}  // namespace parley::cycle
