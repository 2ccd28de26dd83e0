#include "negotiator/cycle/cycle_state.hpp"

namespace parley::cycle {
namespace {

constexpr std::size_t kMostWarnings = 100;

classad::Environment environment_of(const PoolView& pool, const Policy& policy, const Standings& standings) {
  classad::Environment environment = policy.environment(pool.now);
  environment.usage = &standings;
  return environment;
}

match::Dependencies dependencies_of(const Offers& offers, const std::vector<Backlog>& backlogs,
                                    const classad::Layout& added) {
  match::Dependencies dependencies{offers.slots()};
  dependencies.add_job_layout(added);
  const classad::Layout* previous = nullptr;
  for (const Backlog& backlog : backlogs) {
    for (const Request& request : backlog.queue->requests) {
      const classad::Layout* layout = &request.ad.layout();
      if (layout != std::exchange(previous, layout)) dependencies.add_job_layout(*layout);
    }
  }
  return dependencies;
}

match::Mentions read_of_jobs(const Policy& policy, const PoolResources& resources) {
  match::Mentions read;
  for (const classad::Expr* expr : {policy.job_constraint, policy.extras.reservations.requirements}) {
    if (expr == nullptr) continue;
    const match::Mentions each = match::mentions_of(*expr);
    read.names.insert(read.names.end(), each.names.begin(), each.names.end());
    read.traits |= each.traits;
  }
  for (const classad::Name& name : policy.extras.job_attributes()) read.names.push_back({name});
  for (const match::Resource& resource : resources.list()) read.names.push_back({resource.request});
  return read;
}

}  // namespace

CycleState::CycleState(const PoolView& snapshot, const Policy& settings, const accounting::Ledger& accounts,
                       match::MatcherFactory factory)
    : pool{snapshot},
      policy{settings},
      ledger{accounts},
      standings{policy, ledger},
      evaluator{environment_of(pool, policy, standings)},
      resources{pool.slots, evaluator},
      census{take_census(pool, policy, resources, standings, evaluator)},
      dominant_share{resources, census.totals, policy.extras.dominant_resources},
      quotas{accounting::assign_quotas(policy.groups, census.quota_pool, policy.oversubscribe_quotas)},
      offers{pool, policy, census, standings, quotas, evaluator},
      backlogs{admit_queues(pool, policy, standings, evaluator, exclusions)},
      submitter_attributes{policy.has_groups()},
      dependencies{dependencies_of(offers, backlogs, submitter_attributes.layout())},
      autoclusters{offers.slots(), policy.rules, submitter_attributes.layout(),
                   read_of_jobs(policy, resources), dependencies},
      make_matcher{factory},
      matcher{make_matcher({offers.ranked(), policy.rules, dependencies, autoclusters, evaluator,
                            environment_of(pool, policy, standings), policy.threads})},
      assessor{policy.rules, evaluator} {
  for (Backlog& backlog : backlogs) gather_runs(backlog, policy, autoclusters, evaluator, exclusions);
  failed_in_turn.resize(autoclusters.size());
  requests_.resize(autoclusters.size());
}

void CycleState::begin_requests(const Backlog& backlog, GroupId negotiating_group) {
  const accounting::GroupTree& groups = policy.groups;
  const Submitter& submitter = standings[backlog.submitter];
  submitter_attributes.begin(
      submitter, {.negotiating_group = groups[negotiating_group].name,
                  .autoregroup = groups.any_autoregroup() && negotiating_group == accounting::kRoot,
                  .group = groups[submitter.group].name,
                  .group_quota = own_quota(groups, quotas, submitter.group)});
}

classad::Ad CycleState::request_ad(const Backlog& backlog, const Run& run) {
  const Submitter& submitter = standings[backlog.submitter];
  return submitter_attributes.over(backlog.queue->requests[run.request].ad, submitter.use,
                                   standings.group_use(submitter.group));
}

classad::Ad CycleState::last_request_ad(const Backlog& backlog, const Run& run) {
  const GroupId group = standings[backlog.submitter].group;
  begin_requests(backlog, policy.groups[group].autoregroup ? accounting::kRoot : group);
  return request_ad(backlog, run);
}

Amounts CycleState::request_of(const Backlog& backlog, const Run& run) {
  Amounts& known = requests_[run.autocluster];
  if (known.empty() || autoclusters[run.autocluster].open) {
    const auto read = [&] { return resources.of_job(backlog.queue->requests[run.request].ad); };
    known = request_budgets_[backlog.submitter].spend(evaluator, read, resources.nothing());
  }
  return known;
}

double CycleState::weight_on(const match::Slot& slot, const Amounts& amounts) {
  return policy.weighted_slots ? assessor.weight(slot, resources.to_slot_order(*slot.resources, amounts)) : 1;
}

void CycleState::warn(std::string message) {
  if (warned_.size() > kMostWarnings || !warned_.insert(message).second) return;
  plan.warnings.push_back(warned_.size() > kMostWarnings ? "further warnings of this cycle are left out"
                                                         : std::move(message));
}

}  // namespace parley::cycle
