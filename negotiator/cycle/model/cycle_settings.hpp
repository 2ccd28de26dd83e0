#pragma once

#include <memory>
#include <string>
#include <utility>
#include <vector>

#include "accounting/ledger/ledger.hpp"
#include "classad/evaluator.hpp"
#include "config/configuration.hpp"
#include "negotiator/cycle/model/caps.hpp"
#include "negotiator/cycle/model/concurrency_limits.hpp"
#include "negotiator/cycle/model/policy_needs.hpp"
#include "negotiator/match/rules.hpp"

namespace parley::cycle {

/// How a set of slots is shared. A partition may have its own of each of these. An expression that is not set
/// is null.
struct SharingSettings {
  /// Throws InputError.
  SharingSettings(const config::Configuration& configuration, classad::ExprPool& expressions,
                  const PolicyKnobs& policies);

  const classad::Expr* group_sort;
  bool oversubscribe_quotas;
  bool strict_quotas;
  bool weighted_demand;
  std::int64_t allocation_rounds;
  double round_robin_rate;

  bool weighted_slots;
  bool force_slot_weight;
  const classad::Expr* slot_weight;
  bool weighted_jobs;
  const classad::Expr* job_weight;

  const classad::Expr* pool_size_constraint;
  match::Rules rules;
  bool consider_preemption;
  bool early_preemption;
  bool preempt_through_parents;
  bool depth_first;
};

/// The part of the settings that the rest is read with.
struct SettingsBasis {
  explicit SettingsBasis(const config::Configuration& configuration);

  std::shared_ptr<classad::ExprPool> expressions = std::make_shared<classad::ExprPool>();
  std::vector<Diagnostic> warnings;
  std::shared_ptr<const classad::UserMaps> user_maps;
  PolicyKnobs policies;  ///< The cycle's state and the placement read `needs` instead.
  PolicyNeeds needs{needs_of(policies)};
  accounting::GroupTree groups;
};

struct Partition;
/// A place in CycleSettings::partitions; 0 in a pool without any.
using PartitionId = std::uint16_t;

/// All that the configuration says about deciding, checked and parsed. An expression that is not set is null.
///
/// With partitions, no match is made under the pool's own settings. These then allow every preemption that
/// some partition allows, so that they can say what to fetch and which jobs are alike.
struct CycleSettings : SettingsBasis, SharingSettings {
  /// Throws InputError.
  explicit CycleSettings(const config::Configuration& configuration);

  accounting::PriorityRules priorities;
  bool ignore_user_priorities;
  bool discount_suspended;
  bool global_job_prios;
  std::int64_t max_job_prios;  ///< How many a schedd lists for one submitter.

  const classad::Expr* slot_constraint;
  const classad::Expr* submitter_constraint;
  const classad::Expr* job_constraint;
  const classad::Expr* shutdown_threshold;  ///< Seconds, evaluated in the negotiator's ad.
  bool match_working_cm_slots;

  /// Attributes to add to every slot.
  std::vector<std::pair<std::string, const classad::Expr*>> match_expressions;
  ConcurrencyMaxima concurrency;
  std::vector<Cap> caps;
  /// In the order in which they are negotiated, so the default one is last. Empty if none is configured.
  std::vector<Partition> partitions;
  unsigned threads;  ///< At least 1. No decision depends on it.

  /// The settings under which matches are made: each partition's, or else just these.
  [[nodiscard]] std::vector<const CycleSettings*> in_force() const;
  [[nodiscard]] const CycleSettings& in_force(PartitionId partition) const;
  [[nodiscard]] bool has_groups() const { return groups.size() > 1; }
  [[nodiscard]] classad::Environment environment(std::int64_t now) const {
    return {.now = now, .user_maps = user_maps.get()};
  }
};

/// A set of slots that is shared on its own.
struct Partition {
  std::string name;
  const classad::Expr* expression;  ///< Null for the default partition, and for one that can have no slot.
  CycleSettings settings;
  /// Its slots do not weigh what they weigh in the pool, where priorities, ceilings and floors are reckoned.
  bool has_own_weight = false;
  // These hold besides the pool's.
  const classad::Expr* submitter_constraint = nullptr;
  const classad::Expr* job_constraint = nullptr;
};

/// Whether this is the turn in which the root offers what is left of the pool to the groups that autoregroup.
[[nodiscard]] inline bool is_regrouping(const accounting::GroupTree& tree,
                                        accounting::GroupId negotiating_group) {
  return negotiating_group == accounting::kRoot && tree.any_autoregroup();
}

}  // namespace parley::cycle
