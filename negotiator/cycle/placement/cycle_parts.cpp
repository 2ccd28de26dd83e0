#include "negotiator/cycle/placement/cycle_parts.hpp"

namespace parley::cycle {
namespace {

classad::Environment environment_with(const UsageTracker& usage, const CycleInputs& inputs) {
  classad::Environment environment = inputs.settings.environment(inputs.pool.now);
  environment.usage = &usage;
  return environment;
}

}  // namespace

CycleParts::CycleParts(const CycleInputs& given, match::MatcherFactory make_matcher)
    : inputs{given},
      resources{inputs.pool.slots, inputs.settings.environment(inputs.pool.now)},
      usage{inputs.settings, inputs.ledger, resources},
      evaluator{environment_with(usage, inputs)},
      allowances{inputs.pool},
      table{inputs, resources, usage, evaluator, warnings},
      limits{inputs, table.totals(), usage},
      slots{inputs, table, usage, limits, evaluator},
      demand{inputs, slots, usage, evaluator, allowances},
      placer{
          inputs.settings, slots,
          demand,          usage,
          limits,          [&](MatchableSlots::Slots ranked) { return make_matcher(matcher_inputs(ranked)); },
          evaluator,       warnings} {}

match::MatcherInputs CycleParts::matcher_inputs(MatchableSlots::Slots some) {
  return {some,      inputs.settings.rules,           demand.dependencies(),  demand.autoclusters(),
          evaluator, environment_with(usage, inputs), inputs.settings.threads};
}

}  // namespace parley::cycle
