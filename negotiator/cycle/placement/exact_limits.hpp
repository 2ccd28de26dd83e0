#pragma once

#include <optional>
#include <span>

#include "negotiator/cycle/placement/placement.hpp"
#include "negotiator/cycle/state/matchable_slots.hpp"

namespace parley::cycle {

/// Holds a submitter's placements to QuotaLimits::exact_limits(), as those stand when this is made. Unlike
/// the limits of HTCondor's turns, these are never overshot.
class ExactLimits : public SubmitterLimits {
 public:
  ExactLimits(SubmitterId submitter, QuotaLimits::Limits limits, const QuotaLimits& quotas,
              const UsageTracker& usage, const MatchableSlots& slots)
      : submitter_{submitter}, quotas_{quotas}, usage_{usage}, slots_{slots}, limits_{std::move(limits)} {}

  [[nodiscard]] bool affords(match::MatchKind kind, double cost) const override;
  [[nodiscard]] bool permits(const CurrentJob& job, const Placement& placement) const override;

  /// The limit that this much more weight would pass, once the victims have gone.
  [[nodiscard]] std::optional<Rejection> refusal(double cost, std::span<const Victim> victims = {}) const;

 private:
  using Limit = QuotaLimits::Limit;

  [[nodiscard]] const Limit* first_passed(double cost, std::span<const Victim> victims) const;
  [[nodiscard]] bool counts_against(const Limit& limit, SubmitterId holder) const;

  SubmitterId submitter_;
  const QuotaLimits& quotas_;
  const UsageTracker& usage_;
  const MatchableSlots& slots_;
  QuotaLimits::Limits limits_;
};

}  // namespace parley::cycle
