#include "negotiator/cycle/placement/cycle_parts.hpp"

#include <algorithm>

namespace parley::cycle {
namespace {

classad::Environment environment_with(const UsageTracker& usage, const CycleInputs& inputs) {
  classad::Environment environment = inputs.settings.environment(inputs.pool.now);
  environment.usage = &usage;
  return environment;
}

Placer::MakeMatcher matcher_maker(CycleParts& parts, match::MatcherFactory make_matcher) {
  if (make_matcher == nullptr) return {};
  return [&parts, make_matcher](MatchableSlots::Slots ranked) {
    return make_matcher(parts.matcher_inputs(ranked));
  };
}

}  // namespace

CycleParts::CycleParts(const CycleInputs& given, match::MatcherFactory make_matcher, CycleParts* its_whole)
    : inputs{given},
      resources{its_whole != nullptr ? its_whole->resources
                                     : own_resources_.emplace(inputs.pool.slots,
                                                              inputs.settings.environment(inputs.pool.now))},
      usage{inputs.settings, inputs.ledger, resources, its_whole != nullptr ? &its_whole->usage : nullptr},
      evaluator{environment_with(usage, inputs)},
      allowances{its_whole != nullptr ? its_whole->allowances : own_allowances_.emplace(inputs.pool)},
      table{inputs, resources, usage, evaluator, warnings},
      limits{inputs, table, usage},
      caps{its_whole != nullptr ? its_whole->caps : own_caps_.emplace(inputs, table, usage, warnings)},
      slots{inputs, table, usage, limits, evaluator, its_whole != nullptr ? &its_whole->slots : nullptr},
      demand{its_whole != nullptr ? Demand{its_whole->demand, slots}
                                  : Demand{inputs, slots, usage, evaluator, allowances}},
      books{inputs,
            {slots, usage},
            its_whole != nullptr ? Books::Scope{its_whole->slots, its_whole->usage}
                                 : Books::Scope{slots, usage},
            caps},
      placer{inputs.settings, slots,   demand, usage, books, limits, matcher_maker(*this, make_matcher),
             evaluator,       warnings} {}

CycleParts& CycleParts::holding(SlotPosition slot) const {
  return partitions.empty() ? *self_
                            : *partitions[partitions.front()->inputs.part->seating.seats[slot].partition];
}

CycleParts& CycleParts::named(std::string_view partition) const {
  const auto found = std::ranges::find(partitions, partition, &CycleParts::partition_name);
  return found != partitions.end() ? **found : *self_;
}

bool CycleParts::admits_submitter(std::uint32_t queue) {
  return inputs.part == nullptr || AdReader{inputs.pool.queues[queue].ad, evaluator}.passes(
                                       inputs.part->partition.submitter_constraint);
}

std::optional<Rejection> CycleParts::exclusion(JobPosition job) {
  const auto by = [&](const char* knob) {
    return Rejection{.reason = Reason::excluded, .subject = partition_name() + "." + knob};
  };
  if (!admits_submitter(job.queue)) return by("NEGOTIATOR_SUBMITTER_CONSTRAINT");
  if (inputs.part == nullptr || inputs.part->partition.job_constraint == nullptr) return std::nullopt;
  const auto passes = [&] {
    const classad::Ad& ad = inputs.pool.queues[job.queue].requests[job.request].ad;
    return AdReader{ad, evaluator}.passes(inputs.part->partition.job_constraint);
  };
  if (allowances.read(evaluator, job, passes, true)) return std::nullopt;
  return by("NEGOTIATOR_JOB_CONSTRAINT");
}

match::MatcherInputs CycleParts::matcher_inputs(MatchableSlots::Slots some) {
  return {some,      inputs.settings.rules,           demand.dependencies(),  demand.autoclusters(),
          evaluator, environment_with(usage, inputs), inputs.settings.threads};
}

}  // namespace parley::cycle
