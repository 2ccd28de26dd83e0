#include "negotiator/cycle/state/group_allocator.hpp"

#include <cassert>

#include "accounting/groups/allocation.hpp"
#include "accounting/groups/group_order.hpp"

namespace parley::cycle {

using accounting::kRoot;

GroupAllocator::GroupAllocator(const CycleInputs& inputs, const SlotTable& slots, const Demand& demand,
                               const UsageTracker& usage, const QuotaLimits& limits,
                               classad::Evaluator& evaluator, Warnings& warnings)
    : settings_{inputs.settings},
      tree_{settings_.groups},
      slots_{slots},
      usage_{usage},
      evaluator_{evaluator},
      warnings_{warnings},
      quotas_{limits.quotas()},
      demand_(tree_.size()) {
  for (const IdleQueue& idle : demand.queues()) {
    const Queue& queue = *idle.queue;
    const JobCounts& jobs = idle.counts;
    const double whole = settings_.weighted_demand ? jobs.idle_weight + jobs.running_weight
                                                   : static_cast<double>(jobs.idle + jobs.running);
    // Under USE_GLOBAL_JOB_PRIOS, HTCondor counts the submitter's ad once for each JobPrio that it lists.
    const std::size_t times = settings_.global_job_prios && queue.job_prios ? queue.job_prios->size() : 1;
    demand_[usage[idle.submitter].group] += whole * static_cast<double>(times);
  }
  for (const accounting::Group& group : tree_.groups()) {
    const auto account = inputs.ledger.groups.find(group.name);
    last_remainder_slot_.push_back(account != inputs.ledger.groups.end() ? account->second.last_remainder_slot
                                                                         : 0);
  }
}

const GroupAllocator::Round& GroupAllocator::next_round() {
  round_.allocated = accounting::allocate(tree_, quotas_, demand_);
  if (!settings_.weighted_slots)
    got_remainder_slot_ =
        accounting::allocate_remainders(tree_, quotas_, demand_, last_remainder_slot_, round_.allocated);
  // As in HTCondor, the root's raised quota stays for the allocation of later rounds.
  if (tree_.any_autoregroup()) quotas_[kRoot].own = round_.allocated[kRoot] = slots_.totals().for_quotas;

  round_.use.clear();
  std::vector<accounting::GroupSortInputs> sort_inputs;
  sort_inputs.reserve(tree_.size());
  for (GroupId group = kRoot; group < tree_.size(); ++group) {
    const Load& held = usage_.of_group(group);
    round_.use.push_back(held.weight);
    sort_inputs.push_back(
        {quotas_[group].own, round_.allocated[group], held.weight, slots_.dominant_share(held.amounts)});
  }
  accounting::GroupOrder order = order_groups(tree_, sort_inputs, *settings_.group_sort, evaluator_);
  for (std::string& warning : order.warnings) warnings_.add(std::move(warning));
  round_.order = std::move(order.order);

  if (figures_.empty()) describe({order.keys.begin(), order.keys.end()});
  return round_;
}

bool GroupAllocator::cut_unusable_demand(double spared) {
  bool fell_short = false;
  for (GroupId group = kRoot; group < tree_.size(); ++group) {
    const double shortfall = round_.allocated[group] - usage_.group_use(group);
    if (shortfall <= 0 || shortfall < spared) continue;
    cut_demand_of(group);
    fell_short = true;
  }
  return fell_short;
}

void GroupAllocator::cut_demand_of(GroupId group) {
  demand_[group] = usage_.group_use(group);
}

void GroupAllocator::record_remainder_slots() {
  assert(!figures_.empty());
  for (GroupId group = kRoot; group < tree_.size(); ++group) {
    figures_[group].got_remainder_slot =
        figures_[group].requested <= 0 || (!got_remainder_slot_.empty() && got_remainder_slot_[group]);
  }
}

void GroupAllocator::describe(const std::vector<double>& sort_keys) {
  for (GroupId id = kRoot; id < tree_.size(); ++id) {
    const accounting::Group& group = tree_[id];
    figures_.push_back({.name = group.name,
                        .parent = id == kRoot ? "" : tree_[group.parent].name,
                        .setting = group.setting,
                        .is_static = group.is_static,
                        .accepts_surplus = group.accepts_surplus,
                        .autoregroup = group.autoregroup,
                        .quota = quotas_[id].own,
                        .subtree_quota = quotas_[id].subtree,
                        .requested = demand_[id],
                        .allocated = round_.allocated[id],
                        .sort_key = sort_keys[id],
                        .claimed = usage_.shown_group_use(id)});
  }
  for (std::size_t place = 0; place < round_.order.size(); ++place)
    figures_[round_.order[place]].place = place;
}

}  // namespace parley::cycle
