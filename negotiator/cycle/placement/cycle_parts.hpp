#pragma once

#include <map>
#include <memory>
#include <set>
#include <string>
#include <vector>

#include "negotiator/cycle/model/plan.hpp"
#include "negotiator/cycle/state/dominant_share.hpp"
#include "negotiator/cycle/state/idle_queue.hpp"
#include "negotiator/cycle/state/matchable_slots.hpp"
#include "negotiator/cycle/state/request_ad.hpp"
#include "negotiator/match/match_evaluator.hpp"
#include "negotiator/match/matcher.hpp"
#include "negotiator/match/step_budget.hpp"

namespace parley::cycle {

class PreemptionStage;
class SlotRule;

/// The working state of one cycle, which its rounds, divisions and turns share. Each member is built from
/// those above it.
struct CycleState {
  CycleState(const PoolView& snapshot, const CycleSettings& given, const accounting::Ledger& accounts,
             match::MatcherFactory factory);
  CycleState(const CycleState&) = delete;
  CycleState& operator=(const CycleState&) = delete;

  /// Adds to the plan's warnings, unless it is there already or there are plenty.
  void warn(std::string message);

  /// Sets the attributes that the backlog's requests get while that group negotiates.
  void begin_requests(const IdleQueue& backlog, GroupId negotiating_group);
  /// The run's next job with those attributes, valid until either call is repeated.
  [[nodiscard]] classad::Ad request_ad(const IdleQueue& backlog, const JobBatch& run);

  /// The same, as in the last turn that the backlog can have.
  [[nodiscard]] classad::Ad last_request_ad(const IdleQueue& backlog, const JobBatch& run);

  /// What each job of the run requests.
  [[nodiscard]] Amounts request_of(const IdleQueue& backlog, const JobBatch& run);
  /// What the slot has now, in the pool's order.
  [[nodiscard]] Amounts left_on(const match::Slot& slot) const {
    return slot.carved ? resources.from_slot_order(*slot.resources, slot.left)
                       : census.entries[slot.source].amounts;
  }
  /// The weight of a job that takes these amounts from a partitionable slot.
  [[nodiscard]] double weight_on(const match::Slot& slot, const Amounts& amounts);

  /// Whether its ceiling leaves room for the smallest slot.
  [[nodiscard]] bool has_headroom(const Submitter& submitter) const {
    return submitter.headroom() > 0 && submitter.headroom() >= census.least_weight;
  }

  /// The most that a group without surplus may use, with its subgroups.
  [[nodiscard]] double cap_of(GroupId group) const {
    return settings.groups[group].is_static ? settings.groups[group].setting : quotas[group].subtree;
  }

  PoolView pool;
  const CycleSettings& settings;
  const accounting::Ledger& ledger;
  UsageTracker standings;
  classad::Evaluator evaluator;
  PoolResources resources;
  SlotSummary census;
  DominantShare dominant_share;
  std::vector<accounting::Quota> quotas;
  MatchableSlots offers;
  std::vector<Rejection> exclusions;  ///< The idle jobs that are in no backlog.
  std::vector<IdleQueue> backlogs;
  SubmitterAttributes submitter_attributes;
  match::Dependencies dependencies;
  match::Autoclusters autoclusters;
  match::MatcherFactory make_matcher;
  std::unique_ptr<match::Matcher> matcher;
  match::MatchEvaluator match_evaluator;
  /// Per autocluster, the latest turn in which one of its jobs found no slot.
  std::vector<std::uint64_t> failed_in_turn;
  std::uint64_t turns = 0;
  std::vector<SlotRule*> slot_rules;
  PreemptionStage* preemption = nullptr;  ///< Null if the matcher ranks claimed slots with free ones.
  Plan plan;

 private:
  std::set<std::string> warned_;
  std::vector<Amounts> requests_;  ///< By autocluster; empty until asked for.
  std::map<SubmitterId, match::StepBudget> request_budgets_;
};

}  // namespace parley::cycle
