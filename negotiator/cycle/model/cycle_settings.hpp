#pragma once

#include <memory>
#include <string>
#include <utility>
#include <vector>

#include "accounting/ledger/ledger.hpp"
#include "classad/evaluator.hpp"
#include "config/configuration.hpp"
#include "negotiator/cycle/model/concurrency_limits.hpp"
#include "negotiator/cycle/model/policy_needs.hpp"
#include "negotiator/match/rules.hpp"

namespace parley::cycle {

/// All that the configuration says about deciding, checked and parsed. An expression that is not set is null.
struct CycleSettings {
  /// Throws InputError.
  explicit CycleSettings(const config::Configuration& configuration);

  std::shared_ptr<classad::ExprPool> expressions = std::make_shared<classad::ExprPool>();
  std::vector<Diagnostic> warnings;
  std::shared_ptr<const classad::UserMaps> user_maps;
  PolicyKnobs policies;  ///< The cycle's state and the placement read `needs` instead.
  PolicyNeeds needs{needs_of(policies)};

  accounting::GroupTree groups;
  const classad::Expr* group_sort;
  bool oversubscribe_quotas;
  bool strict_quotas;
  bool weighted_demand;
  std::int64_t allocation_rounds;
  double round_robin_rate;

  accounting::PriorityRules priorities;
  bool ignore_user_priorities;
  bool discount_suspended;
  bool global_job_prios;
  std::int64_t max_job_prios;  ///< How many a schedd lists for one submitter.

  bool weighted_slots;
  bool force_slot_weight;
  const classad::Expr* slot_weight;
  bool weighted_jobs;
  const classad::Expr* job_weight;

  const classad::Expr* slot_constraint;
  const classad::Expr* pool_size_constraint;
  const classad::Expr* submitter_constraint;
  const classad::Expr* job_constraint;
  const classad::Expr* shutdown_threshold;  ///< Seconds, evaluated in the negotiator's ad.
  bool match_working_cm_slots;

  match::Rules rules;
  /// Attributes to add to every slot.
  std::vector<std::pair<std::string, const classad::Expr*>> match_expressions;
  bool consider_preemption;
  bool early_preemption;
  bool preempt_through_parents;
  bool depth_first;
  ConcurrencyMaxima concurrency;
  unsigned threads;  ///< At least 1. No decision depends on it.

  [[nodiscard]] bool has_groups() const { return groups.size() > 1; }
  [[nodiscard]] classad::Environment environment(std::int64_t now) const {
    return {.now = now, .user_maps = user_maps.get()};
  }
};

/// Whether this is the turn in which the root offers what is left of the pool to the groups that autoregroup.
[[nodiscard]] inline bool is_regrouping(const accounting::GroupTree& tree,
                                        accounting::GroupId negotiating_group) {
  return negotiating_group == accounting::kRoot && tree.any_autoregroup();
}

}  // namespace parley::cycle
