#pragma once

#include <optional>
#include <span>

#include "negotiator/cycle/placement/placement.hpp"

namespace parley::cycle {

/// A submitter's ceiling, and the quotas of its groups that take no surplus. Unlike the limits of a turn,
/// these are never overshot.
class ExactLimits : public SubmitterLimits {
 public:
  ExactLimits(const CycleState& cycle, SubmitterId submitter);

  [[nodiscard]] bool affords(match::MatchKind kind, double cost) const override;
  [[nodiscard]] bool permits(const CurrentJob& applicant, const Placement& placement) const override;

  /// The limit that this much more weight would pass, once the victims have gone.
  [[nodiscard]] std::optional<Rejection> obstacle(double cost, std::span<const Victim> victims = {}) const;

 private:
  struct Limit {
    std::optional<GroupId> group;  ///< Nothing for the ceiling.
    double used;
    double most;
  };
  [[nodiscard]] const Limit* passed(double cost, std::span<const Victim> victims) const;
  [[nodiscard]] bool counts_against(const Limit& limit, SubmitterId holder) const;

  const CycleState& cycle_;
  SubmitterId submitter_;
  boost::container::small_vector<Limit, 4> limits_;
};

}  // namespace parley::cycle
