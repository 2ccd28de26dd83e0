#include "negotiator/simulation/simulated_pool.hpp"

#include <algorithm>

#include "negotiator/ads/attributes.hpp"

namespace parley::simulation {
namespace {

/// From a job's end until the collector shows its slot free: the starter exits, and the startd waits a second
/// before it sends an update.
constexpr std::int64_t kSecondsToRelease = 2;

std::int64_t first_time(const auto& events) {
  return events.empty() ? INT64_MAX : events.begin()->first;
}

}  // namespace

SimulatedPool::SimulatedPool(const Machines& machines, const Workload& workload, const Model& model,
                             Clock& clock)
    : workload_{workload},
      model_{model},
      clock_{clock},
      schedds_{workload, model, clock},
      startds_{machines, workload, model, clock},
      collector_{startds_, model},
      snapshot_{.carve_plain_slots = false, .lists_every_job = false} {}

std::optional<std::int64_t> SimulatedPool::next_change() const {
  const std::int64_t next =
      std::min({first_time(ends_), first_time(releases_), first_time(awaiting_victims_)});
  return next != INT64_MAX ? std::optional{next} : std::nullopt;
}

void SimulatedPool::catch_up() {
  for (const std::int64_t now = clock_.now();;) {
    if (first_time(ends_) <= now) {
      end_job(ends_.begin()->second);
    } else if (first_time(releases_) <= now) {
      release(releases_.extract(releases_.begin()).mapped());
    } else if (first_time(awaiting_victims_) <= now) {
      claim_for(awaiting_victims_.extract(awaiting_victims_.begin()).mapped());
    } else {
      return;
    }
  }
}

const cycle::Snapshot& SimulatedPool::fetch(const cycle::CycleSettings& /*settings*/,
                                            pool::Stopwatch& /*watch*/) {
  snapshot_.now = clock_.now();
  snapshot_.queues = schedds_.describe();
  collector_.list_slots(schedds_.any_idle(), snapshot_);
  snapshot_.pending.clear();
  for (const auto& [time, match] : awaiting_victims_) {
    // Without idle jobs nothing is decided, and claims may not be listed.
    if (schedds_.any_idle())
      snapshot_.pending.emplace_back(match.pending).slot = collector_.position_of(match.machine);
  }
  slot_lines_.enter_in(snapshot_, collector_.names());
  return snapshot_;
}

cycle::Delivered SimulatedPool::deliver(const cycle::Plan& plan, pool::Stopwatch& /*watch*/) {
  slot_lines_.follow(plan, snapshot_, collector_.names());
  plan_ = plan;
  return all_delivered(plan);
}

void SimulatedPool::use_matches() {
  std::vector<Matched> with_leftovers;
  for (Matched& match : matches_of_plan()) {
    if (const std::int64_t time = when_free(match.victims); time > clock_.now()) {
      for (const ClaimIndex victim : match.victims) startds_.mark_ending(victim);
      awaiting_victims_.emplace(time, std::move(match));
    } else if (claim_for(match) && model_.claims_leftovers && !match.terms.is_granted &&
               !match.takes_victims_slot && startds_.machine(match.machine).is_partitionable) {
      with_leftovers.push_back(std::move(match));
    }
  }
  use_leftovers(std::move(with_leftovers));
  catch_up();
}

std::vector<SimulatedPool::Matched> SimulatedPool::matches_of_plan() {
  std::vector<Matched> matches;
  for (const cycle::Match& match : plan_.matches) {
    const JobIndex job = schedds_.job_of(match.queue, match.request);
    schedds_.make_busy(job);
    const Collector::Source& source = collector_.source_of(match.slot);
    Matched& matched = matches.emplace_back(
        Matched{.job = job,
                .machine = source.machine,
                .terms = {workload_.jobs[job].queue, match.negotiating_group, match.concurrency_limits},
                .takes_victims_slot = source.claim.has_value()});
    if (source.claim) matched.victims.push_back(*source.claim);
    for (const cycle::SlotPosition victim : match.victims)
      matched.victims.push_back(*collector_.source_of(victim).claim);
    if (matched.victims.empty()) continue;
    matched.pending = {snapshot_.queues[match.queue].submitter, match.cost, match.concurrency_limits};
    for (std::size_t i = 0; i < match.amounts.size(); ++i)
      matched.pending.amounts[plan_.resources[i]] = match.amounts[i];
  }
  for (const cycle::Grant& grant : plan_.grants) {
    double slack = grant.max_cores.value_or(0);
    for (const std::size_t i : grant.matches) slack -= plan_.matches[i].cost;
    for (const std::size_t i : grant.matches) {
      ClaimTerms& terms = matches[i].terms;
      terms.is_granted = true;
      if (model_.claim_life) terms.reuses_until = clock_.now() + *model_.claim_life;
      if (grant.is_backfill) terms.reuses_until = 0;
      if (grant.max_cores) matches[i].max_cores = plan_.matches[i].cost + std::exchange(slack, 0);
    }
  }
  return matches;
}

std::int64_t SimulatedPool::when_free(std::span<const ClaimIndex> victims) const {
  std::int64_t time = clock_.now();
  for (const ClaimIndex victim : victims)
    time = std::max(time, std::min(startds_[victim].retires, running_.at(victim).end->first));
  return time;
}

bool SimulatedPool::claim_for(const Matched& match) {
  std::optional<match::Amounts> amounts;
  if (match.takes_victims_slot) amounts = startds_[match.victims.front()].amounts;
  for (const ClaimIndex victim : match.victims) evict(victim);
  if (!amounts) amounts = startds_.offer(match.machine, ad_of(match.job), match.max_cores);
  if (!amounts) {
    schedds_.remove(match.job);
    schedds_.make_idle(match.job);
    return false;
  }
  start(match.job, match.machine, *std::move(amounts), match.terms);
  ++matched_starts_;
  return true;
}

// Each claim brings back what is left of its slot, so the machines fill side by side.
void SimulatedPool::use_leftovers(std::vector<Matched> matches) {
  const auto is_used_up = [&](const Matched& match) {
    std::optional<match::Amounts> amounts;
    const auto job = schedds_.first_idle(match.terms.queue, [&](const classad::Ad& ad) {
      if (has_limits(ad, startds_.ad_of(match.machine), "")) amounts = startds_.offer(match.machine, ad);
      return amounts.has_value();
    });
    if (!job) return true;
    schedds_.make_busy(*job);
    start(*job, match.machine, *std::move(amounts), {match.terms.queue, match.terms.negotiating_group});
    return false;
  };
  while (!matches.empty()) std::erase_if(matches, is_used_up);
}

void SimulatedPool::start(JobIndex job, MachineIndex machine, match::Amounts amounts, ClaimTerms terms) {
  const ClaimIndex claim = startds_.claim(machine, std::move(amounts), std::move(terms));
  activate(claim, job);
  collector_.add(claim);
}

void SimulatedPool::activate(ClaimIndex index, JobIndex job) {
  startds_.activate(index, ad_of(job));
  const Claim& claim = startds_[index];
  const Machine& machine = startds_.machine(claim.machine);
  const std::int64_t end = clock_.now() + workload_.jobs[job].seconds;
  running_[index] = {stays_.size(), ends_.emplace(end, index)};
  stays_.push_back({job, claim.machine, clock_.now(), end, claim.weight,
                    machine.amount_of(attr::kCpus, claim.amounts),
                    machine.amount_of(attr::kGpus, claim.amounts)});
}

void SimulatedPool::end_job(ClaimIndex index) {
  const auto [stay, end] = running_.extract(index).mapped();
  ends_.erase(end);
  schedds_.remove(stays_[stay].job);
  ++finished_jobs_;
  const Claim& claim = startds_[index];
  if (claim.is_ending) return;  // It is kept until the other victims have gone.
  const bool spreads = claim.terms.is_granted && !model_.settings.policies.spread_keys.empty();
  const auto may_follow = [&](const classad::Ad& job) {
    return !(spreads && job.defines(attr::kSpreadBy)) &&
           has_limits(job, claim.ad, claim.terms.concurrency_limits) && startds_.takes_next(index, job);
  };
  const auto next = clock_.now() < claim.terms.reuses_until
                        ? schedds_.first_idle(claim.terms.queue, may_follow)
                        : std::nullopt;
  if (next) {
    schedds_.make_busy(*next);
    activate(index, *next);
  } else {
    startds_.mark_ending(index);
    releases_.emplace(clock_.now() + kSecondsToRelease, index);
  }
}

void SimulatedPool::evict(ClaimIndex claim) {
  if (const auto running = running_.extract(claim)) {
    Stay& stay = stays_[running.mapped().stay];
    ends_.erase(running.mapped().end);
    stay.end = clock_.now();
    stay.is_cut_short = true;
    schedds_.remove(stay.job);
    schedds_.make_idle(stay.job);
  }
  release(claim);
}

void SimulatedPool::release(ClaimIndex claim) {
  collector_.remove(claim);
  startds_.release(claim);
}

bool SimulatedPool::has_limits(const classad::Ad& job, const classad::Ad& slot, std::string_view limits) {
  return ascii::iequals(
      clock_.evaluator().attribute(attr::kConcurrencyLimits, job, &slot).text().value_or(""), limits);
}

std::vector<Stay> SimulatedPool::close() && {
  while (!running_.empty()) evict(running_.begin()->first);
  return std::move(stays_);
}

}  // namespace parley::simulation
