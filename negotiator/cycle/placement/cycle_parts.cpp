#include "negotiator/cycle/placement/cycle_parts.hpp"

namespace parley::cycle {
namespace {

constexpr std::size_t kMaxWarnings = 100;

classad::Environment environment_of(const PoolView& pool, const CycleSettings& settings,
                                    const UsageTracker& standings) {
  classad::Environment environment = settings.environment(pool.now);
  environment.usage = &standings;
  return environment;
}

match::Dependencies dependencies_of(const MatchableSlots& offers, const std::vector<IdleQueue>& backlogs,
                                    const classad::Layout& added) {
  match::Dependencies dependencies{offers.slots()};
  dependencies.add_job_layout(added);
  const classad::Layout* previous = nullptr;
  for (const IdleQueue& backlog : backlogs) {
    for (const ResourceRequest& request : backlog.queue->requests) {
      const classad::Layout* layout = &request.ad.layout();
      if (layout != std::exchange(previous, layout)) dependencies.add_job_layout(*layout);
    }
  }
  return dependencies;
}

match::Mentions read_of_jobs(const CycleSettings& settings, const PoolResources& resources) {
  match::Mentions read;
  for (const classad::Expr* expr : {settings.job_constraint, settings.policies.reservations.requirements}) {
    if (expr == nullptr) continue;
    const match::Mentions each = match::mentions_of(*expr);
    read.names.insert(read.names.end(), each.names.begin(), each.names.end());
    read.traits |= each.traits;
  }
  for (const classad::Name& name : settings.policies.job_attributes()) read.names.push_back({name});
  for (const match::Resource& resource : resources.list()) read.names.push_back({resource.request});
  return read;
}

}  // namespace

CycleState::CycleState(const PoolView& snapshot, const CycleSettings& given,
                       const accounting::Ledger& accounts, match::MatcherFactory factory)
    : pool{snapshot},
      settings{given},
      ledger{accounts},
      standings{settings, ledger},
      evaluator{environment_of(pool, settings, standings)},
      resources{pool.slots, evaluator},
      census{take_census(pool, settings, resources, standings, evaluator)},
      dominant_share{resources, census.totals, settings.policies.dominant_resources},
      quotas{accounting::assign_quotas(settings.groups, census.quota_pool, settings.oversubscribe_quotas)},
      offers{pool, settings, census, standings, quotas, evaluator},
      backlogs{admit_queues(pool, settings, standings, evaluator, exclusions)},
      submitter_attributes{settings.has_groups()},
      dependencies{dependencies_of(offers, backlogs, submitter_attributes.layout())},
      autoclusters{offers.slots(), settings.rules, submitter_attributes.layout(),
                   read_of_jobs(settings, resources), dependencies},
      make_matcher{factory},
      matcher{make_matcher({offers.ranked(), settings.rules, dependencies, autoclusters, evaluator,
                            environment_of(pool, settings, standings), settings.threads})},
      match_evaluator{settings.rules, evaluator} {
  for (IdleQueue& backlog : backlogs) gather_runs(backlog, settings, autoclusters, evaluator, exclusions);
  failed_in_turn.resize(autoclusters.size());
  requests_.resize(autoclusters.size());
}

void CycleState::begin_requests(const IdleQueue& backlog, GroupId negotiating_group) {
  const accounting::GroupTree& groups = settings.groups;
  const Submitter& submitter = standings[backlog.submitter];
  submitter_attributes.begin(
      submitter, {.negotiating_group = groups[negotiating_group].name,
                  .autoregroup = groups.any_autoregroup() && negotiating_group == accounting::kRoot,
                  .group = groups[submitter.group].name,
                  .group_quota = own_quota(groups, quotas, submitter.group)});
}

classad::Ad CycleState::request_ad(const IdleQueue& backlog, const JobBatch& run) {
  const Submitter& submitter = standings[backlog.submitter];
  return submitter_attributes.over(backlog.queue->requests[run.request].ad, submitter.use,
                                   standings.group_use(submitter.group));
}

classad::Ad CycleState::last_request_ad(const IdleQueue& backlog, const JobBatch& run) {
  const GroupId group = standings[backlog.submitter].group;
  begin_requests(backlog, settings.groups[group].autoregroup ? accounting::kRoot : group);
  return request_ad(backlog, run);
}

Amounts CycleState::request_of(const IdleQueue& backlog, const JobBatch& run) {
  Amounts& known = requests_[run.autocluster];
  if (known.empty() || autoclusters[run.autocluster].has_computed_names) {
    const auto read = [&] { return resources.of_job(backlog.queue->requests[run.request].ad); };
    known = request_budgets_[backlog.submitter].spend(evaluator, read, resources.nothing());
  }
  return known;
}

double CycleState::weight_on(const match::Slot& slot, const Amounts& amounts) {
  return settings.weighted_slots
             ? match_evaluator.weight(slot, resources.to_slot_order(*slot.resources, amounts))
             : 1;
}

void CycleState::warn(std::string message) {
  if (warned_.size() > kMaxWarnings || !warned_.insert(message).second) return;
  plan.warnings.push_back(warned_.size() > kMaxWarnings ? "further warnings of this cycle are left out"
                                                        : std::move(message));
}

}  // namespace parley::cycle
