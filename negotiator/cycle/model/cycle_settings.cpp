#include "negotiator/cycle/model/cycle_settings.hpp"

#include <fmt/core.h>

#include <thread>

#include "config/user_maps.hpp"
#include "negotiator/cycle/model/partition_knobs.hpp"

namespace parley::cycle {
namespace {

using config::Configuration;

match::Rules read_rules(const Configuration& configuration, classad::ExprPool& pool) {
  return {{.pre_job_rank = configuration.expression("NEGOTIATOR_PRE_JOB_RANK", pool),
           .post_job_rank = configuration.expression("NEGOTIATOR_POST_JOB_RANK", pool),
           .preemption_requirements = configuration.expression("PREEMPTION_REQUIREMENTS", pool),
           .preemption_rank = configuration.expression("PREEMPTION_RANK", pool)},
          pool};
}

}  // namespace

SharingSettings::SharingSettings(const Configuration& configuration, classad::ExprPool& expressions,
                                 const PolicyKnobs& policies)
    : group_sort{configuration.expression("GROUP_SORT_EXPR", expressions)},
      oversubscribe_quotas{configuration.boolean("NEGOTIATOR_ALLOW_QUOTA_OVERSUBSCRIPTION")},
      strict_quotas{configuration.boolean("NEGOTIATOR_STRICT_ENFORCE_QUOTA")},
      weighted_demand{configuration.boolean("NEGOTIATOR_USE_WEIGHTED_DEMAND")},
      allocation_rounds{configuration.integer("GROUP_QUOTA_MAX_ALLOCATION_ROUNDS")},
      round_robin_rate{configuration.real("GROUP_QUOTA_ROUND_ROBIN_RATE")},
      weighted_slots{configuration.boolean("NEGOTIATOR_USE_SLOT_WEIGHTS")},
      force_slot_weight{configuration.boolean("FORCE_NEGOTIATOR_SLOT_WEIGHT")},
      slot_weight{configuration.expression("SLOT_WEIGHT", expressions)},
      weighted_jobs{configuration.boolean("SCHEDD_USE_SLOT_WEIGHT")},
      job_weight{configuration.expression("SCHEDD_SLOT_WEIGHT", expressions)},
      pool_size_constraint{configuration.expression("NEGOTIATOR_SLOT_POOLSIZE_CONSTRAINT", expressions)},
      rules{read_rules(configuration, expressions)},
      consider_preemption{policies.preemption != Preemption::none},
      early_preemption{configuration.boolean("NEGOTIATOR_CONSIDER_EARLY_PREEMPTION")},
      preempt_through_parents{policies.preemption == Preemption::htcondor &&
                              configuration.boolean("ALLOW_PSLOT_PREEMPTION")},
      depth_first{configuration.boolean("NEGOTIATOR_DEPTH_FIRST")} {
  if (group_sort == nullptr) group_sort = Configuration::parse("").expression("GROUP_SORT_EXPR", expressions);
}

SettingsBasis::SettingsBasis(const Configuration& configuration)
    : user_maps{std::make_shared<classad::UserMaps>(config::load_user_maps(configuration))},
      policies{read_policy_knobs(configuration, *expressions, warnings)},
      groups{configuration, warnings} {}

CycleSettings::CycleSettings(const Configuration& configuration)
    : SettingsBasis{configuration},
      SharingSettings{configuration, *expressions, policies},
      priorities{accounting::PriorityRules::from(configuration)},
      ignore_user_priorities{configuration.boolean("NEGOTIATOR_IGNORE_USER_PRIORITIES")},
      discount_suspended{configuration.boolean("NEGOTIATOR_DISCOUNT_SUSPENDED_RESOURCES")},
      global_job_prios{configuration.boolean("USE_GLOBAL_JOB_PRIOS")},
      max_job_prios{configuration.integer("MAX_GLOBAL_JOB_PRIOS")},
      slot_constraint{configuration.expression("NEGOTIATOR_SLOT_CONSTRAINT", *expressions)},
      submitter_constraint{configuration.expression("NEGOTIATOR_SUBMITTER_CONSTRAINT", *expressions)},
      job_constraint{configuration.expression("NEGOTIATOR_JOB_CONSTRAINT", *expressions)},
      shutdown_threshold{configuration.expression("NEGOTIATOR_TRIM_SHUTDOWN_THRESHOLD", *expressions)},
      match_working_cm_slots{configuration.boolean("MATCH_WORKING_CM_SLOTS")},
      concurrency{configuration},
      caps{read_caps(configuration, groups, warnings)},
      threads{static_cast<unsigned>(configuration.integer("NEGOTIATOR_NUM_THREADS"))} {
  if (threads == 0) threads = std::max(1U, std::thread::hardware_concurrency());
  if (global_job_prios && policies.sharing != Sharing::htcondor) {
    global_job_prios = false;
    warnings.push_back(configuration.diagnostic(
        "USE_GLOBAL_JOB_PRIOS", fmt::format("USE_GLOBAL_JOB_PRIOS is ignored under PARLEY_FAIR_SHARE = {}",
                                            keyword_of(policies.sharing))));
  }

  constexpr std::string_view kPrefix = "NegotiatorMatchExpr";
  for (const std::string& knob : configuration.list("NEGOTIATOR_MATCH_EXPRS")) {
    if (const classad::Expr* expression = configuration.expression(knob, *expressions)) {
      match_expressions.emplace_back(knob.starts_with(kPrefix) ? knob : std::string{kPrefix} + knob,
                                     expression);
    } else {
      warnings.push_back(configuration.diagnostic(
          "NEGOTIATOR_MATCH_EXPRS",
          fmt::format("NEGOTIATOR_MATCH_EXPRS names {}, which is not defined", knob)));
    }
  }
  add_partitions(configuration, *this);
}

std::vector<const CycleSettings*> CycleSettings::in_force() const {
  if (partitions.empty()) return {this};
  std::vector<const CycleSettings*> all;
  all.reserve(partitions.size());
  for (const Partition& partition : partitions) all.push_back(&partition.settings);
  return all;
}

const CycleSettings& CycleSettings::in_force(PartitionId partition) const {
  return partitions.empty() ? *this : partitions[partition].settings;
}

}  // namespace parley::cycle
