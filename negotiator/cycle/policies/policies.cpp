#include "negotiator/cycle/policies/policies.hpp"

#include "negotiator/cycle/policies/cheapest.hpp"
#include "negotiator/cycle/policies/dominant.hpp"
#include "negotiator/cycle/policies/spread.hpp"
#include "negotiator/cycle/rounds.hpp"

namespace parley::cycle {

Policies::Policies(CycleState& cycle) : cycle_{cycle}, suitability_{cycle} {
  const PolicySettings& settings = cycle.policy.extras;
  for (const std::string& name : settings.dominant_resources) {
    if (cycle.census.slots > 0 &&
        std::ranges::count(cycle.resources.list(), classad::Name{name}, &match::Resource::name) == 0)
      cycle.warn(fmt::format("PARLEY_DOMINANT_RESOURCES names {}, which no slot has", name));
  }
  if (!settings.spread_keys.empty()) {
    spread_ = make_spread(cycle, suitability_);
    cycle.slot_rules.push_back(spread_.get());
  }
  if (settings.reservations.requirements != nullptr)
    cycle.slot_rules.push_back(&reservations_.emplace(cycle, suitability_).rule());
  if (settings.preemption == Preemption::cheapest) preemption_ = make_cheapest(cycle, suitability_);
  cycle.preemption = preemption_.get();
  fair_share_ = settings.sharing == Sharing::dominant ? make_dominant_fair_share(cycle) : make_rounds(cycle);
}

Policies::~Policies() {
  cycle_.slot_rules.clear();
  cycle_.preemption = nullptr;
}

void Policies::run() {
  if (reservations_) reservations_->review_and_create();
  fair_share_->share_out();
  if (reservations_) reservations_->conclude();
}

}  // namespace parley::cycle
