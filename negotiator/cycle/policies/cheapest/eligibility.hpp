#pragma once

#include <memory>
#include <optional>

#include "negotiator/cycle/placement/current_job.hpp"
#include "negotiator/cycle/policies/cheapest/preemptible_slots.hpp"
#include "negotiator/match/claim_condition.hpp"
#include "negotiator/match/preemption.hpp"

namespace parley::cycle {

/// Which claims HTCondor's rules let a job preempt.
class Eligibility {
 public:
  /// For each of MatchableSlots::unranked().
  using Verdicts = std::shared_ptr<const match::Verdicts>;

  struct OfJob {
    Verdicts prefers;
    Verdicts may_preempt;
    Verdicts accepts;
    SubmitterId submitter;  ///< kNobody if it cannot matter.
    std::size_t first_claim;

    [[nodiscard]] bool any() const { return prefers->any() || (may_preempt->any() && accepts->any()); }

    /// The ground on which the job may preempt the claim, if there is one.
    [[nodiscard]] std::optional<match::MatchKind> kind(const Claim& claim) const {
      const std::size_t position = claim.slot.value() - first_claim;
      const auto holds = [position](const Verdicts& verdicts) {
        return [position, &verdicts] { return verdicts->holds(position); };
      };
      return match::preemption_kind(claim.occupant, submitter, holds(prefers), holds(may_preempt),
                                    holds(accepts));
    }

    /// Equal only for jobs that may preempt the same claims on the same grounds.
    [[nodiscard]] match::Key key() const {
      return {prefers->number, may_preempt->number, accepts->number, submitter};
    }
  };

  Eligibility(const MatchableSlots& slots, const match::MatcherInputs& inputs);

  [[nodiscard]] OfJob of(const CurrentJob& job, bool by_rank_only);

 private:
  const MatchableSlots& slots_;
  std::unique_ptr<match::ClaimCondition> prefers_;
  std::unique_ptr<match::ClaimCondition> may_preempt_;
  std::unique_ptr<match::ClaimCondition> accepts_;
  Verdicts none_ = std::make_shared<const match::Verdicts>();
};

}  // namespace parley::cycle
