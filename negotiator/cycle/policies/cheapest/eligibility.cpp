#include "negotiator/cycle/policies/cheapest/eligibility.hpp"

#include <algorithm>

namespace parley::cycle {

Eligibility::OfJob Eligibility::of(const CurrentJob& applicant) {
  constexpr std::size_t kMaxKnown = 4096;
  if (known_.size() > kMaxKnown) known_.clear();
  const match::Rules& rules = cycle_.settings.rules;
  Verdicts may_preempt = verdicts(*rules.may_preempt, applicant);
  Verdicts accepts = may_preempt->empty() ? may_preempt : verdicts(*rules.accepts_job, applicant);
  return {verdicts(*rules.prefers_job, applicant), std::move(may_preempt), std::move(accepts)};
}

Eligibility::Verdicts Eligibility::verdicts(const classad::Expr& rule, const CurrentJob& applicant) {
  match::Dependencies& dependencies = cycle_.dependencies;
  match::Reach reach = dependencies.reach(dependencies.mentions(rule), match::Side::slot, &applicant.job);
  reach.traits.whole_ad |= reach.traits.computed_names || match::hides_keyword(applicant.job);
  const bool follows_matches = reach.traits.usage || reach.traits.computed_names;
  match::Key key{match::address(&rule), follows_matches ? cycle_.plan.matches.size() : 0};
  append_definitions(key, reach, applicant.job, dictionary_);

  Verdicts& known = known_[key];
  if (known) return known;
  std::vector<bool> verdicts;
  match::StepBudget budget;
  for (const match::Slot& claim : cycle_.offers.slots().subspan(cycle_.offers.ranked().size())) {
    const auto holds = [&] { return cycle_.evaluator.evaluate(rule, claim.ad, &applicant.job).holds(); };
    verdicts.push_back(budget.spend(cycle_.evaluator, holds, false));
  }
  if (std::ranges::count(verdicts, true) == 0) verdicts = {};
  return known = std::make_shared<const std::vector<bool>>(std::move(verdicts));
}

}  // namespace parley::cycle
