#include "negotiator/cycle/policies/cheapest/eligibility.hpp"

#include <algorithm>

namespace parley::cycle {

Eligibility::OfJob Eligibility::of(const CurrentJob& job) {
  constexpr std::size_t kMaxKnown = 4096;
  if (known_.size() > kMaxKnown) known_.clear();
  Verdicts may_preempt = verdicts(*rules_.may_preempt, job.ad());
  Verdicts accepts = may_preempt->empty() ? may_preempt : verdicts(*rules_.accepts_job, job.ad());
  return {verdicts(*rules_.prefers_job, job.ad()), std::move(may_preempt), std::move(accepts), slots_};
}

Eligibility::Verdicts Eligibility::verdicts(const classad::Expr& rule, const classad::Ad& job) {
  match::Reach reach = dependencies_.reach(dependencies_.mentions(rule), match::Side::slot, &job);
  reach.traits.whole_ad |= reach.traits.computed_names || match::hides_keyword(job);
  const bool changes_with_matches = reach.traits.usage || reach.traits.computed_names;
  match::Key key{match::address(&rule), changes_with_matches ? slots_.matched().size() : 0};
  append_definitions(key, reach, job, dictionary_);
  Verdicts& known = known_[key];
  if (known) return known;

  std::vector<bool> verdicts;
  match::StepBudget budget;
  for (const SlotId claim : slots_.unranked()) {
    const auto holds = [&] { return evaluator_.evaluate(rule, slots_[claim].ad, &job).holds(); };
    verdicts.push_back(budget.spend(evaluator_, holds, false));
  }
  if (std::ranges::count(verdicts, true) == 0) verdicts = {};
  return known = std::make_shared<const std::vector<bool>>(std::move(verdicts));
}

}  // namespace parley::cycle
