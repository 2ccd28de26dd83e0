#pragma once

#include <memory>
#include <vector>

#include "negotiator/cycle/placement/current_job.hpp"

namespace parley::cycle {

/// Which claims HTCondor's rules let a job preempt. Jobs that agree on what a rule reads share its verdicts.
class Eligibility {
 public:
  /// For each of the offers that the matcher does not rank; empty if all are false.
  using Verdicts = std::shared_ptr<const std::vector<bool>>;

  class OfJob {
   public:
    OfJob(Verdicts prefers, Verdicts may_preempt, Verdicts accepts)
        : prefers_{std::move(prefers)}, may_preempt_{std::move(may_preempt)}, accepts_{std::move(accepts)} {}

    [[nodiscard]] bool any_by_rank() const { return !prefers_->empty(); }
    [[nodiscard]] bool any_by_priority() const { return !may_preempt_->empty() && !accepts_->empty(); }
    [[nodiscard]] bool by_rank(std::size_t claim) const { return any_by_rank() && (*prefers_)[claim]; }
    /// Provided that the claim is another submitter's.
    [[nodiscard]] bool by_priority(std::size_t claim) const {
      return any_by_priority() && (*may_preempt_)[claim] && (*accepts_)[claim];
    }

   private:
    Verdicts prefers_;
    Verdicts may_preempt_;
    Verdicts accepts_;
  };

  explicit Eligibility(CycleState& cycle) : cycle_{cycle} {}

  [[nodiscard]] OfJob of(const CurrentJob& applicant);

 private:
  Verdicts verdicts(const classad::Expr& rule, const CurrentJob& applicant);

  CycleState& cycle_;
  match::Dictionary dictionary_;
  match::KeyMap<Verdicts> known_;
};

}  // namespace parley::cycle
