#include "negotiator/cycle/fair_share/rounds.hpp"

#include <algorithm>
#include <cmath>
#include <limits>

#include <fmt/core.h>

#include "negotiator/cycle/fair_share/group_visits.hpp"

namespace parley::cycle {
namespace {

using accounting::kRoot;

void explain_allocation(const accounting::GroupFigures& group, GroupExplanation& explanation) {
  constexpr double kNegligible = GroupExplanation::kNegligible;
  const double surplus = group.allocated - group.quota;
  if (surplus > kNegligible) {
    explanation.add("allocation", group.allocated, "is its quota and {:.6g} of others' surplus", surplus);
  } else if (surplus < -kNegligible) {
    explanation.add("allocation", group.allocated, "leaves {:.6g} of its quota as surplus for others",
                    -surplus);
  } else if (group.requested <= group.allocated + kNegligible) {
    explanation.add("allocation", group.allocated, "is its quota, which meets its demand");
  } else {
    explanation.add("allocation", group.allocated, "is its quota; {}",
                    group.accepts_surplus ? "no surplus reached it" : "it does not accept surplus");
  }
  if (group.autoregroup)
    explanation.steps.back().detail += "; by autoregroup its jobs also get what the pool has left";
}

bool is_below_listed_job_prios(const CurrentJob& job, const CycleSettings& settings) {
  const auto& listed = job.queue.queue->job_prios;
  return settings.global_job_prios && listed && std::ssize(*listed) >= settings.max_job_prios &&
         listed->upper_bound(job.batch.job_prio) == listed->begin();
}

Rejection for_unlisted_job_prio(const CurrentJob& job) {
  return {
      .reason = Reason::job_prio,
      .subject = "MAX_GLOBAL_JOB_PRIOS",
      .sentence = fmt::format(
          "under MAX_GLOBAL_JOB_PRIOS its schedd lists only the {} highest of its submitter's JobPrio "
          "values, and the job's {} is not among them; using fewer values, or raising the knob, lifts that",
          job.queue.queue->job_prios->size(), job.batch.job_prio)};
}

Rejection for_lost_job_prio(const CurrentJob& job) {
  return {
      .reason = Reason::job_prio,
      .subject = "USE_GLOBAL_JOB_PRIOS",
      .sentence = fmt::format(
          "under USE_GLOBAL_JOB_PRIOS, its group's turns after the first serve only a higher JobPrio of its "
          "submitter than the job's {}, even if no such job can start; giving the submitter's idle jobs one "
          "JobPrio, or turning the knob off, lifts that",
          job.batch.job_prio)};
}

}  // namespace

Rounds::Rounds(const CycleSettings& settings, const MatchableSlots& slots, Demand& demand,
               const UsageTracker& usage, QuotaLimits& limits, GroupAllocator& allocator, Placer& placer,
               Passes passes)
    : settings_{settings},
      tree_{settings.groups},
      slots_{slots},
      demand_{demand},
      usage_{usage},
      limits_{limits},
      allocator_{allocator},
      placer_{placer},
      passes_{passes},
      spinner_{settings, slots, usage, limits, {settings, demand.autoclusters(), placer}, tally_},
      pace_{settings, slots.table()},
      queues_(tree_.size()) {
  for (IdleQueue& queue : demand.queues()) {
    const Submitter& submitter = usage[queue.submitter];
    const GroupId group = submitter.group;
    add_places(queue, submitter, settings, queues_[group]);
    if (group != kRoot && tree_[group].autoregroup) add_places(queue, submitter, settings, queues_[kRoot]);
  }
}

void Rounds::share_out() {
  for (std::int64_t number = 1;;) {
    const Round& round = allocator_.next_round();
    if (!settings_.has_groups()) {
      spinner_.divide({.limit = std::numeric_limits<int>::max(), .counts_group_use = false}, queues_[kRoot]);
      break;
    }
    ++tally_.rounds;
    serve_groups(round);
    if (cut_demand_above_caps(round)) continue;
    if (!allocator_.cut_unusable_demand(cut_by_caps_.empty() ? 0 : 1) ||
        number++ >= settings_.allocation_rounds)
      break;
  }
  allocator_.record_remainder_slots();
}

// What a cap leaves unused is shared in a round of its own. HTCondor's cut would also stop every group whose
// allocation ends in a fraction, so that nobody would get it. For that reason later cuts spare fractions too.
bool Rounds::cut_demand_above_caps(const Round& round) {
  if (settings_.caps.empty()) return false;
  const std::size_t cut_before = cut_by_caps_.size();
  for (const IdleQueue& queue : demand_.queues()) {
    const GroupId group = usage_[queue.submitter].group;
    if (cut_by_caps_.contains(group) || round.allocated[group] - usage_.group_use(group) < 1) continue;
    const auto is_stopped = [&](const JobBatch& batch) {
      return batch.jobs > 0 && placer_.passes_a_cap(queue.submitter, demand_.request_of(queue, batch));
    };
    if (std::ranges::none_of(queue.batches, is_stopped)) continue;
    allocator_.cut_demand_of(group);
    cut_by_caps_.insert(group);
  }
  return cut_by_caps_.size() > cut_before;
}

// Goes through the groups again and again, raising each one's limit by GROUP_QUOTA_ROUND_ROBIN_RATE at a
// time.
void Rounds::serve_groups(const Round& round) {
  double widest_gap = 0;
  for (GroupId group = kRoot; group < tree_.size(); ++group) {
    const double target = tree_.any_surplus() ? round.allocated[group] : allocator_.own_quota(group);
    widest_gap = std::max(widest_gap, target - round.use[group]);
  }
  Pass pass{.round = round, .widest_gap = widest_gap};
  GroupVisits visits{round.order, usage_, tally_};
  pace_.begin_round();
  do {
    pass.step = std::min(pass.step + pace_.stride(), widest_gap);
    pass.is_interim = passes_ == Passes::lean && pass.step < widest_gap;
    const std::size_t matches_before = slots_.matched().size();
    visits.begin_pass(pass.step, !pass.is_interim);
    while (const auto group = visits.next()) {
      const std::size_t pies_before = tally_.pies;
      if (const auto until = serve(*group, pass); until && pass.is_interim)
        visits.rest(tally_.pies - pies_before, *until);
    }
    pace_.note_pass(slots_.matched().size() > matches_before);
  } while (pass.step < widest_gap);
}

std::optional<double> Rounds::serve(GroupId group, const Pass& pass) {
  const bool regroups = is_regrouping(tree_, group);
  if (queues_[group].empty() && !(regroups && spinner_.has_bystanders())) return pass.widest_gap;
  const double allocated = pass.round.allocated[group];
  const double use = pass.round.use[group];
  if (allocated <= 0 || (!settings_.consider_preemption && use >= allocated)) {
    limits_.record_group_limit(group, allocated, use);
    return pass.widest_gap;
  }
  // HTCondor drops the fraction of a group's limit, even where slots have fractional weights.
  const double limit = std::floor(limits_.within_hard_quotas(group, limit_at(group, pass, pass.step), use));
  const bool did_nothing = spinner_.divide(
      {.group = group, .limit = limit, .counts_group_use = !regroups, .is_interim = pass.is_interim},
      queues_[group]);
  // If no group has a gap, HTCondor's limit is 0, although the group is allowed what it holds.
  const double allowed = std::max(limit, std::floor(std::min(use, target_of(group, pass.round))));
  limits_.record_group_limit(group, allowed, usage_.group_use(group));
  if (!did_nothing || regroups) return std::nullopt;
  return last_step_at_same_limit(group, pass);
}

// As in HTCondor's hgq_negotiate_with_all_groups, a group may use its whole quota even if less was allocated
// to it.
double Rounds::target_of(GroupId group, const Round& round) const {
  return std::max(round.allocated[group], allocator_.own_quota(group));
}

double Rounds::limit_at(GroupId group, const Pass& pass, double step) const {
  const double target = target_of(group, pass.round);
  const double use = pass.round.use[group];
  double limit = target;
  if (target > use)
    limit = pass.widest_gap > 0 ? std::min(target, use + ((target - use) * (step / pass.widest_gap))) : 0;
  return settings_.weighted_slots ? limit : std::floor(limit);
}

// The limit never falls as the step rises, so a guess is safe once limit_at() has confirmed it.
double Rounds::last_step_at_same_limit(GroupId group, const Pass& pass) const {
  const double now = std::floor(limit_at(group, pass, pass.step));
  const auto is_same = [&](double step) { return std::floor(limit_at(group, pass, step)) == now; };
  if (is_same(pass.widest_gap)) return pass.widest_gap;
  const double use = pass.round.use[group];
  const double guess = pass.widest_gap * (now + 1 - use) / (target_of(group, pass.round) - use) * (1 - 1e-9);
  return is_same(guess) ? guess : pass.step;
}

Rejection Rounds::refusal(const CurrentJob& job, const Placement& placement) const {
  if (is_below_listed_job_prios(job, settings_)) return for_unlisted_job_prio(job);
  const double cost = placement.candidate.cost;
  if (job.takes_grants()) {
    if (auto limit = placer_.exact_limits(job).refusal(cost, placement.victims)) return *std::move(limit);
  }
  Rejection limit = limits_.refusal(job.queue.position, job.submitter(), cost);
  const bool is_full =
      limit.reason != Reason::next_cycle && limit.held.total + std::max(cost, limit.least) > limit.limit;
  if (!is_full && spinner_.lost_job_prios().contains(job.queue, job.batch.job_prio))
    return for_lost_job_prio(job);
  return limit;
}

void Rounds::explain(GroupId group, const Outcome& outcome, GroupExplanation& explanation) const {
  const accounting::GroupFigures& figures = outcome.groups[group];
  explain_allocation(figures, explanation);
  // The allocation has told of the group's own hard quota.
  if (group != kRoot)
    limits_.explain_hard_quotas(tree_[group].parent, QuotaRule::htcondor, outcome, explanation);
  explanation.add("order", static_cast<double>(figures.place + 1),
                  "is its place among {} groups, by the sort key {:.6g}", tree_.size(), figures.sort_key);
}

}  // namespace parley::cycle
