#include "negotiator/cycle/policies/active_policies.hpp"

#include "negotiator/cycle/fair_share/rounds.hpp"
#include "negotiator/cycle/policies/cheapest/cheapest.hpp"
#include "negotiator/cycle/policies/dominant/dominant.hpp"
#include "negotiator/cycle/policies/spread/spread.hpp"

namespace parley::cycle {

ActivePolicies::ActivePolicies(CycleState& cycle) : cycle_{cycle}, suitability_{cycle} {
  const PolicyKnobs& chosen_policies = cycle.settings.policies;
  for (const std::string& name : chosen_policies.dominant_resources) {
    if (cycle.census.slots > 0 &&
        std::ranges::count(cycle.resources.list(), classad::Name{name}, &match::Resource::name) == 0)
      cycle.warn(fmt::format("PARLEY_DOMINANT_RESOURCES names {}, which no slot has", name));
  }
  if (!chosen_policies.spread_keys.empty()) {
    spread_ = make_spread(cycle, suitability_);
    cycle.slot_rules.push_back(spread_.get());
  }
  if (chosen_policies.reservations.requirements != nullptr)
    cycle.slot_rules.push_back(&reservations_.emplace(cycle, suitability_).rule());
  if (chosen_policies.preemption == Preemption::cheapest) preemption_ = make_cheapest(cycle, suitability_);
  cycle.preemption = preemption_.get();
  fair_share_ =
      chosen_policies.sharing == Sharing::dominant ? make_dominant_fair_share(cycle) : make_rounds(cycle);
}

ActivePolicies::~ActivePolicies() {
  cycle_.slot_rules.clear();
  cycle_.preemption = nullptr;
}

void ActivePolicies::run() {
  if (reservations_) reservations_->review_and_create();
  fair_share_->share_out();
  if (reservations_) reservations_->conclude();
}

}  // namespace parley::cycle
