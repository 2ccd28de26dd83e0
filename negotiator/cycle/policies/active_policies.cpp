#include "negotiator/cycle/policies/active_policies.hpp"

#include <algorithm>

#include <fmt/core.h>

#include "negotiator/cycle/fair_share/rounds.hpp"
#include "negotiator/cycle/policies/cheapest/cheapest.hpp"
#include "negotiator/cycle/policies/dominant/dominant.hpp"
#include "negotiator/cycle/policies/reservations/reservations.hpp"
#include "negotiator/cycle/policies/spread/spread.hpp"

namespace parley::cycle {
namespace {

void warn_of_unknown_resources(const PolicyKnobs& knobs, const SlotTable& table, Warnings& warnings) {
  if (table.totals().slots == 0) return;
  for (const std::string& name : knobs.dominant_resources) {
    if (std::ranges::count(table.resources().list(), classad::Name{name}, &match::Resource::name) == 0)
      warnings.add(fmt::format("PARLEY_DOMINANT_RESOURCES names {}, which no slot has", name));
  }
}

}  // namespace

ActivePolicies activate_policies(CycleParts& parts, GroupAllocator& allocator, EmptyPool& empty_pool) {
  auto& [inputs, warnings, resources, usage, evaluator, allowances, table, limits, slots, demand, placer] =
      parts;
  const CycleSettings& settings = inputs.settings;
  const PolicyKnobs& knobs = settings.policies;
  warn_of_unknown_resources(knobs, table, warnings);

  ActivePolicies active;
  if (!knobs.spread_keys.empty())
    placer.add_rule(make_spread(inputs, slots, demand, usage, empty_pool, evaluator, warnings));
  if (knobs.reservations.requirements != nullptr)
    active.hooks.push_back(
        std::make_unique<Reservations>(inputs, slots, demand, usage, placer, empty_pool, evaluator));
  if (knobs.preemption == Preemption::cheapest)
    placer.set_preemption(make_cheapest(slots, parts.matcher_inputs(slots.all())));

  if (knobs.sharing == Sharing::dominant) {
    active.fair_share = make_dominant_fair_share(table, demand, usage, limits, allocator, placer);
  } else {
    active.fair_share = std::make_unique<Rounds>(settings, slots, demand, usage, limits, allocator, placer);
  }
  return active;
}

}  // namespace parley::cycle
