#include "negotiator/cycle/model/outcome.hpp"

#include <algorithm>

#include "negotiator/cycle/policies/cheapest/preemptible_slots.hpp"

namespace parley::cycle {
namespace {

using accounting::kRoot;
using ByGroup = std::vector<Amounts>;

std::vector<accounting::Holding> holdings_of(const CycleState& cycle) {
  std::vector<accounting::Holding> holdings;
  holdings.reserve(cycle.plan.groups.size());
  for (const accounting::GroupFigures& group : cycle.plan.groups)
    holdings.push_back({group.name, "", std::string{accounting::kQuota}, group.subtree_quota});
  for (SubmitterId id = 0; id < cycle.standings.size(); ++id) {
    const Submitter& submitter = cycle.standings[id];
    if (submitter.shown.slots == 0) continue;
    const std::string& group = cycle.settings.groups[submitter.group].name;
    holdings.push_back({group, submitter.name, std::string{accounting::kWeight}, submitter.shown.weight});
    for (std::size_t i = 0; i < submitter.shown_amounts.size(); ++i) {
      holdings.push_back({group, submitter.name, cycle.resources.name(i), submitter.shown_amounts[i]});
    }
  }
  return holdings;
}

ByGroup pending_of(CycleState& cycle) {
  ByGroup pending(cycle.settings.groups.size(), cycle.resources.nothing());
  for (const IdleQueue& backlog : cycle.backlogs) {
    Amounts& sum = pending[cycle.standings[backlog.submitter].group];
    for (const JobBatch& run : backlog.runs) {
      if (run.jobs > 0) add(sum, cycle.request_of(backlog, run), static_cast<double>(run.jobs));
    }
  }
  match::StepBudget budget;
  for (const Rejection& rejection : cycle.exclusions) {
    const Queue& queue = cycle.pool.queues[rejection.queue];
    Amounts& sum = pending[cycle.settings.groups.group_of(queue.submitter)];
    std::uint64_t left = rejection.jobs;
    for (const ResourceRequest& request : requests_of(rejection, queue)) {
      const std::uint64_t jobs = std::min<std::uint64_t>(left, request.count);
      left -= jobs;
      const auto read = [&] { return cycle.resources.of_job(request.ad); };
      add(sum, budget.spend(cycle.evaluator, read, cycle.resources.nothing()), static_cast<double>(jobs));
    }
  }
  return pending;
}

ByGroup preempted_of(CycleState& cycle) {
  const accounting::GroupTree& tree = cycle.settings.groups;
  ByGroup seconds(tree.size(), cycle.resources.nothing());
  for (const auto& [name, so_far] : cycle.ledger.preempted) {
    const auto group = tree.find(name);
    for (std::size_t i = 0; group && i < cycle.resources.list().size(); ++i) {
      if (const auto found = so_far.find(cycle.resources.name(i)); found != so_far.end())
        seconds[*group][i] = found->second;
    }
  }
  const auto lose = [&](std::uint32_t slot) {
    const classad::Ad& claim = cycle.pool.slots[slot].ad;
    if (const SubmitterId holder = cycle.census.entries[slot].occupant; holder != match::kNobody)
      add(seconds[cycle.standings[holder].group], cycle.census.entries[slot].amounts,
          seconds_run(claim, cycle.pool.now, cycle.evaluator));
  };
  for (const Match& match : cycle.plan.matches) {
    std::ranges::for_each(match.victims, lose);
    if (match.victims.empty() && !match.preempts.empty()) lose(match.slot);
  }
  return seconds;
}

double available_to(const CycleState& cycle, GroupId group, std::size_t resource) {
  const double total = cycle.census.totals[resource];
  const double held = cycle.standings.of_subtree(group).amounts[resource];
  if (group == kRoot) return std::max(0.0, total - held);
  const double whole = cycle.quotas[kRoot].subtree;
  const double portion = whole > 0 ? total * cycle.quotas[group].subtree / whole : 0;
  return std::clamp(portion - held, 0.0,
                    cycle.plan.groups[cycle.settings.groups[group].parent].resources[resource].available);
}

}  // namespace

void record_outcome(CycleState& cycle) {
  Plan& plan = cycle.plan;
  const ByGroup pending = pending_of(cycle);
  const ByGroup preempted = preempted_of(cycle);
  for (GroupId id = kRoot; id < plan.groups.size(); ++id) {
    accounting::GroupFigures& group = plan.groups[id];
    const Load& held = cycle.standings.of_group(id);
    const Load& reserved = cycle.standings.reserved_by_group(id);
    group.in_use = held.weight - reserved.weight;
    group.dominant_share = cycle.dominant_share(held.amounts);
    for (std::size_t i = 0; i < held.amounts.size(); ++i) {
      group.resources.push_back({.name = cycle.resources.name(i),
                                 .allocated = std::max(0.0, held.amounts[i] - reserved.amounts[i]),
                                 .available = available_to(cycle, id, i),
                                 .pending = pending[id][i],
                                 .reserved = std::max(0.0, reserved.amounts[i]),
                                 .preempted_seconds = preempted[id][i]});
    }
  }
  for (const Match& match : plan.matches) ++plan.groups[match.group].matches;
  plan.use = cycle.standings.shown_use();
  plan.holdings = holdings_of(cycle);
}

}  // namespace parley::cycle
