#include "negotiator/cycle/model/partition_knobs.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "config/knobs.hpp"
#include "config/partitions.hpp"
#include "negotiator/match/mentions.hpp"

namespace parley::cycle {
namespace {

/// One partition's fault must not stop the others, so it costs only a warning.
const classad::Expr* slots_of_partition(const std::string& name, const config::Configuration& configuration,
                                        CycleSettings& pool) {
  if (name == config::kDefaultPartition) return nullptr;
  const std::string knob = std::string{kPartitionKnobPrefix} + name;
  Diagnostic fault =
      configuration.diagnostic(config::kPartitionsKnob, knob + " is not set",
                               "set it to an expression that is true for the partition's slots");
  fault.knob = knob;
  try {
    if (const classad::Expr* expression = configuration.expression(knob, *pool.expressions))
      return expression;
  } catch (const InputError& error) {
    fault = error.diagnostic();
  }
  fault.message += fmt::format(", so partition {} has no slots", name);
  pool.warnings.push_back(std::move(fault));
  return nullptr;
}

void read_own_weight(const config::Configuration& view, const CycleSettings& pool, Partition& partition) {
  CycleSettings& own = partition.settings;
  const auto is_own = [&](std::string_view knob) { return config::overrides(view, partition.name, knob); };
  if (own.slot_weight != nullptr && (is_own("SLOT_WEIGHT") || own.slot_weight != pool.slot_weight)) {
    own.force_slot_weight = true;
    if (!is_own("NEGOTIATOR_USE_SLOT_WEIGHTS")) own.weighted_slots = true;
    if (!is_own("SCHEDD_SLOT_WEIGHT")) own.job_weight = nullptr;
  }
  partition.has_own_weight = own.weighted_slots != pool.weighted_slots ||
                             own.force_slot_weight != pool.force_slot_weight ||
                             own.slot_weight != pool.slot_weight;
}

Partition read_partition(const std::string& name, const config::Configuration& configuration,
                         CycleSettings& pool) {
  Partition partition{name, slots_of_partition(name, configuration, pool), pool};
  CycleSettings& own = partition.settings;
  own.warnings.clear();
  const config::Configuration view = configuration.for_partition(name);
  try {
    std::vector<Diagnostic> warnings;
    const PolicyKnobs policies = read_policy_knobs(view, *own.expressions, warnings);
    own.policies.sharing = policies.sharing;
    own.policies.dominant_resources = policies.dominant_resources;
    own.policies.preemption = policies.preemption;
    own.needs = needs_of(own.policies);
    own.global_job_prios &= policies.sharing == Sharing::htcondor;
    own.groups = pool.groups.in_partition(view, name);
    static_cast<SharingSettings&>(own) = {view, *own.expressions, own.policies};
    read_own_weight(view, pool, partition);
    const auto besides = [&](std::string_view knob, const classad::Expr* of_pool) {
      const classad::Expr* constraint = view.expression(knob, *own.expressions);
      return constraint != of_pool ? constraint : nullptr;
    };
    partition.submitter_constraint = besides("NEGOTIATOR_SUBMITTER_CONSTRAINT", pool.submitter_constraint);
    partition.job_constraint = besides("NEGOTIATOR_JOB_CONSTRAINT", pool.job_constraint);
    for (const Diagnostic& warning : warnings) {
      if (config::overrides(view, name, warning.knob))
        pool.warnings.push_back(config::as_written(warning, view, name));
    }
  } catch (const InputError& error) {
    throw InputError{config::as_written(error.diagnostic(), view, name)};
  }
  return partition;
}

void warn_of_pool_wide_knobs(const config::Configuration& configuration, std::vector<Diagnostic>& warnings) {
  for (const std::string& name : configuration.names()) {
    const auto knob = config::knob_of_partition(name, configuration);
    if (!knob || config::find_knob(*knob) == nullptr || config::may_differ_by_partition(*knob)) continue;
    warnings.push_back(configuration.diagnostic(
        name, fmt::format("{} has no effect, because a partition cannot override {}", name, *knob),
        fmt::format("remove it, or set {} for the whole pool", *knob)));
  }
}

void take_in(const Partition& partition, CycleSettings& pool) {
  const CycleSettings& own = partition.settings;
  pool.consider_preemption |= own.consider_preemption;
  pool.early_preemption |= own.consider_preemption && own.early_preemption;
  for (const classad::Expr* of_jobs : {partition.job_constraint, own.job_weight}) {
    if (of_jobs == nullptr) continue;
    const match::Mentions read = match::mentions_of(*of_jobs);
    pool.needs.of_jobs.names.insert(pool.needs.of_jobs.names.end(), read.names.begin(), read.names.end());
    pool.needs.of_jobs.traits |= read.traits;
  }
}

}  // namespace

void add_partitions(const config::Configuration& configuration, CycleSettings& pool) {
  config::check_partition_names(configuration);
  std::vector<Partition> partitions;
  for (const std::string& name : config::partition_names(configuration))
    partitions.push_back(read_partition(name, configuration, pool));
  if (partitions.empty()) return;
  warn_of_pool_wide_knobs(configuration, pool.warnings);
  pool.needs.empty_pool = true;
  // That would hide the dynamic slots, which other partitions may preempt one by one.
  pool.preempt_through_parents = false;
  for (const Partition& partition : partitions) take_in(partition, pool);
  pool.partitions = std::move(partitions);
}

}  // namespace parley::cycle
