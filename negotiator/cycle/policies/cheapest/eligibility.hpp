#pragma once

#include <memory>
#include <optional>
#include <vector>

#include "negotiator/cycle/placement/current_job.hpp"
#include "negotiator/cycle/state/matchable_slots.hpp"
#include "negotiator/match/preemption.hpp"

namespace parley::cycle {

/// Which claims HTCondor's rules let a job preempt. Jobs that agree on what a rule reads share its verdicts.
class Eligibility {
 public:
  /// For each of MatchableSlots::unranked(); empty if all are false.
  using Verdicts = std::shared_ptr<const std::vector<bool>>;

  class OfJob {
   public:
    OfJob(Verdicts prefers, Verdicts may_preempt, Verdicts accepts, const MatchableSlots& slots)
        : prefers_{std::move(prefers)},
          may_preempt_{std::move(may_preempt)},
          accepts_{std::move(accepts)},
          slots_{&slots} {}

    [[nodiscard]] bool any_by_rank() const { return !prefers_->empty(); }
    [[nodiscard]] bool any_by_priority() const { return !may_preempt_->empty() && !accepts_->empty(); }

    /// The ground on which the job may preempt the claim, if there is one.
    [[nodiscard]] std::optional<match::MatchKind> kind(SlotId claim, SubmitterId submitter) const {
      const std::size_t position = claim.value() - slots_->ranked().size();
      const auto holds = [position](const Verdicts& verdicts) {
        return [position, &verdicts] { return !verdicts->empty() && (*verdicts)[position]; };
      };
      return match::preemption_kind((*slots_)[claim].occupant, submitter, holds(prefers_),
                                    holds(may_preempt_), holds(accepts_));
    }

   private:
    Verdicts prefers_;
    Verdicts may_preempt_;
    Verdicts accepts_;
    const MatchableSlots* slots_;
  };

  Eligibility(const match::Rules& rules, const MatchableSlots& slots, match::Dependencies& dependencies,
              classad::Evaluator& evaluator)
      : rules_{rules}, slots_{slots}, dependencies_{dependencies}, evaluator_{evaluator} {}

  [[nodiscard]] OfJob of(const CurrentJob& job);

 private:
  Verdicts verdicts(const classad::Expr& rule, const classad::Ad& job);

  const match::Rules& rules_;
  const MatchableSlots& slots_;
  match::Dependencies& dependencies_;
  classad::Evaluator& evaluator_;
  match::Dictionary dictionary_;
  match::KeyMap<Verdicts> known_;
};

}  // namespace parley::cycle
