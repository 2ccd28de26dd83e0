#include "negotiator/cycle/policies/sharing_run.hpp"

#include <algorithm>

#include <fmt/core.h>

#include "negotiator/cycle/fair_share/rounds.hpp"
#include "negotiator/cycle/placement/cap_rule.hpp"
#include "negotiator/cycle/placement/ceiling_rule.hpp"
#include "negotiator/cycle/policies/cheapest/cheapest.hpp"
#include "negotiator/cycle/policies/dominant/dominant.hpp"
#include "negotiator/cycle/policies/reservations/reservations.hpp"
#include "negotiator/cycle/policies/spread/spread.hpp"

namespace parley::cycle {
namespace {

void warn_of_unknown_resources(const PolicyKnobs& knobs, const SlotTable& table, Warnings& warnings) {
  if (table.totals().slots == 0) return;
  for (const std::string& name : knobs.dominant_resources) {
    if (!table.resources().find(classad::Name{name}))
      warnings.add(fmt::format("PARLEY_DOMINANT_RESOURCES names {}, which no slot has", name));
  }
}

}  // namespace

SharingRun::SharingRun(CycleParts& parts)
    : parts_{parts}, usage_at_start_{parts.usage}, allocator_{parts.inputs,  parts.table,  parts.demand,
                                                              parts.usage,   parts.limits, parts.evaluator,
                                                              parts.warnings} {}

Plan SharingRun::share_out(EmptyPool& empty_pool, const std::set<std::string>& reserved_elsewhere) {
  activate_policies(empty_pool, reserved_elsewhere);
  for (const auto& hook : hooks_) hook->before_sharing();
  fair_share_->share_out();

  Plan plan;
  plan.matches = parts_.placer.take_matches();
  plan.sharing = fair_share_->tally();
  // In a partition, they are first offered to the later ones.
  if (parts_.inputs.part == nullptr) {
    for (DeferredJob& job : parts_.placer.take_deferred()) parts_.placer.set_aside(std::move(job), plan);
  }
  for (const auto& hook : hooks_) hook->after_sharing(plan);
  return plan;
}

void SharingRun::activate_policies(EmptyPool& empty_pool, const std::set<std::string>& reserved_elsewhere) {
  const CycleInputs& inputs = parts_.inputs;
  const PolicyKnobs& knobs = inputs.settings.policies;
  const MatchableSlots& slots = parts_.slots;
  Demand& demand = parts_.demand;
  UsageTracker& usage = parts_.usage;
  Placer& placer = parts_.placer;
  warn_of_unknown_resources(knobs, parts_.table, parts_.warnings);

  if (!knobs.spread_keys.empty())
    placer.add_rule(make_spread(inputs, slots, demand, usage, empty_pool, parts_.evaluator, parts_.warnings));
  if (knobs.reservations.requirements != nullptr) {
    hooks_.push_back(std::make_unique<Reservations>(inputs, slots, demand, usage, parts_.books, placer,
                                                    empty_pool, parts_.evaluator, reserved_elsewhere));
  }
  if (!inputs.settings.caps.empty())
    placer.add_rule(make_cap_rule(parts_.books, slots, usage, demand.dependencies()));
  if (parts_.table.has_own_weight())
    placer.add_rule(std::make_unique<CeilingRule>(parts_.books, parts_.table, parts_.limits));
  if (knobs.preemption == Preemption::cheapest)
    placer.set_preemption(make_cheapest(slots, parts_.matcher_inputs(slots.all())));
  if (knobs.sharing == Sharing::dominant) {
    fair_share_ = make_dominant_fair_share(parts_.table, demand, usage, parts_.limits, allocator_, placer);
  } else {
    fair_share_ =
        std::make_unique<Rounds>(inputs.settings, slots, demand, usage, parts_.limits, allocator_, placer);
  }
}

}  // namespace parley::cycle
