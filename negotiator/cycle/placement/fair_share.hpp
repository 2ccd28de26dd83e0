#pragma once

#include "negotiator/cycle/placement/placement.hpp"

namespace parley::cycle {

/// Decides whose job gets a slot next.
class FairShare {
 public:
  virtual ~FairShare() = default;
  /// Matches jobs until the pool is shared out, and begins the plan's figures of the groups.
  virtual void share_out() = 0;
  /// Whether its searches are by request; see SearchTerms.
  [[nodiscard]] virtual bool goes_by_request() const = 0;
  /// What kept the job from a place that it could otherwise have now.
  [[nodiscard]] virtual Rejection limit_on(const CurrentJob& applicant, const Placement& placement) const = 0;
};

}  // namespace parley::cycle
