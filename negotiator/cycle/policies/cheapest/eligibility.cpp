#include "negotiator/cycle/policies/cheapest/eligibility.hpp"

namespace parley::cycle {

Eligibility::Eligibility(const MatchableSlots& slots, const match::MatcherInputs& inputs) : slots_{slots} {
  std::vector<classad::Ad> claims;
  for (const SlotId claim : slots.unranked()) claims.push_back(slots[claim].ad);
  prefers_ = make_claim_condition(*inputs.rules.prefers_job, claims, inputs);
  may_preempt_ = make_claim_condition(*inputs.rules.may_preempt, claims, inputs);
  accepts_ = make_claim_condition(*inputs.rules.accepts_job, claims, inputs);
}

Eligibility::OfJob Eligibility::of(const CurrentJob& job, bool by_rank_only) {
  const auto verdicts = [&](match::ClaimCondition& condition) {
    return condition.of(job.ad(), job.submitter(), slots_.matched().size());
  };
  OfJob found{verdicts(*prefers_), none_, none_, match::kNobody, slots_.ranked().size()};
  if (!by_rank_only) found.may_preempt = verdicts(*may_preempt_);
  if (found.may_preempt->any()) {
    found.accepts = verdicts(*accepts_);
    found.submitter = job.submitter();
  }
  return found;
}

}  // namespace parley::cycle
