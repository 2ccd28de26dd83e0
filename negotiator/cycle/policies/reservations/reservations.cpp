#include "negotiator/cycle/policies/reservations/reservations.hpp"

#include <algorithm>
#include <limits>

#include "negotiator/ads/ad_reader.hpp"
#include "negotiator/ads/attributes.hpp"
#include "negotiator/cycle/placement/exact_limits.hpp"
#include "negotiator/cycle/placement/placer.hpp"

namespace parley::cycle {
namespace {

using accounting::Waiter;

constexpr SearchTerms kFreeSlots{.free_only = true, .by_request = true};

bool is_same_job(const Waiter& a, const Waiter& b) {
  return std::tie(a.schedd, a.cluster, a.proc) == std::tie(b.schedd, b.cluster, b.proc);
}

double shortfall(const Amounts& request, const Amounts& free) {
  double largest = std::numeric_limits<double>::lowest();
  for (std::size_t i = 0; i < request.size(); ++i) {
    if (request[i] > 0) largest = std::max(largest, (request[i] - free[i]) / request[i]);
  }
  return largest;
}

JobBatch take_out(IdleQueue& backlog, const JobBatch& run) {
  const JobBatch taken = run;
  backlog.runs.erase(backlog.runs.begin() + (&run - backlog.runs.data()));
  return taken;
}

void put_back(IdleQueue& backlog, const JobBatch& run) {
  backlog.runs.insert(std::ranges::lower_bound(backlog.runs, run.request, {}, &JobBatch::request), run);
}

}  // namespace

Reservations::Reservations(CycleState& cycle, Suitability& suitability)
    : cycle_{cycle},
      knobs_{cycle.settings.policies.reservations},
      suitability_{suitability},
      backfill_{cycle, suitability} {}

void Reservations::review_and_create() {
  // All are in force before the first is reviewed, so that none is passed by an older one's job.
  std::multimap<std::int64_t, Held> by_age;
  for (const auto& [submitter, job] : cycle_.ledger.waiting) {
    if (auto held = take_up(submitter, job)) hold(by_age.emplace(job.since, *std::move(held))->second);
  }
  for (auto& [since, held] : by_age) {
    let_go(held);
    if (review(held)) {
      hold(held_.emplace_back(std::move(held)));
    } else if (held.run.jobs > 0) {
      put_back(*held.backlog, held.run);
    }
  }
  for (const Candidate& candidate : find_candidates()) try_to_reserve(candidate);
}

std::optional<Reservations::Held> Reservations::take_up(const std::string& submitter, const Waiter& job) {
  const auto backlog = std::ranges::find_if(cycle_.backlogs, [&](const IdleQueue& each) {
    return !job.slot.empty() && each.queue->submitter == submitter && each.queue->schedd == job.schedd;
  });
  if (backlog == cycle_.backlogs.end()) return std::nullopt;
  const auto& requests = backlog->queue->requests;
  const auto request = std::ranges::find_if(requests, [&](const ResourceRequest& each) {
    return each.cluster == job.cluster && each.proc == job.proc;
  });
  const JobBatch* run = backlog->isolate(static_cast<std::uint32_t>(request - requests.begin()));
  if (run == nullptr || !qualifies(*backlog, *run)) return std::nullopt;

  Held held{job, &*backlog, take_out(*backlog, *run)};
  held.load.amounts = cycle_.request_of(*backlog, held.run);
  for (const SlotParents::Family& family : suitability_.lineage().families()) {
    if (name_of(family.parent) != job.slot) continue;
    held.slot = family.parent;
    held.load.weight = weight_on(family.parent, held.load.amounts);
  }
  return held;
}

bool Reservations::review(Held& held) {
  const SubmitterId submitter = held.backlog->submitter;
  const GroupId group = cycle_.standings[submitter].group;
  cycle_.begin_requests(*held.backlog, group);
  CurrentJob applicant{cycle_, *held.backlog, held.run, cycle_.request_ad(*held.backlog, held.run)};
  if (const auto placement = seek_match(cycle_, applicant, ExactLimits{cycle_, submitter}, kFreeSlots).best) {
    place(cycle_, applicant, held.run, *placement, group);
    return false;
  }
  // A clock that was set back must not make it last longer.
  if (const std::int64_t jump = held.job.since - cycle_.pool.now; jump > 0) {
    held.job.since -= jump;
    held.job.expires -= jump;
  }
  return cycle_.pool.now < held.job.expires && choose_slot(held);
}

std::vector<Reservations::Candidate> Reservations::find_candidates() {
  std::vector<Candidate> candidates;
  for (IdleQueue& backlog : cycle_.backlogs) {
    const auto before = cycle_.ledger.waiting.find(backlog.queue->submitter);
    const bool is_known = before != cycle_.ledger.waiting.end();
    if (is_known && !before->second.slot.empty()) continue;
    if (!candidates.empty() && candidates.back().backlog->submitter == backlog.submitter) continue;
    const auto run = std::ranges::find_if(backlog.runs, [&](const JobBatch& each) {
      return qualifies(backlog, each) && suitability_.any_partitionable(backlog, each);
    });
    if (run == backlog.runs.end()) continue;
    const ResourceRequest& first = backlog.queue->requests[run->request];
    Waiter job{backlog.queue->schedd, first.cluster, first.proc, cycle_.pool.now};
    if (is_known && is_same_job(job, before->second)) job.since = std::min(job.since, before->second.since);
    candidates.push_back({job, &backlog, *run});
    cycle_.plan.waiting[backlog.queue->submitter] = job;
  }
  std::ranges::sort(candidates, {}, [&](const Candidate& each) {
    const Submitter& submitter = cycle_.standings[each.backlog->submitter];
    return std::tie(each.job.since, submitter.priority, submitter.name);
  });
  return candidates;
}

void Reservations::try_to_reserve(const Candidate& candidate) {
  const std::int64_t now = cycle_.pool.now;
  if (now - candidate.job.since < knobs_.delay || held_.size() >= knobs_.most) return;
  IdleQueue& backlog = *candidate.backlog;
  CurrentJob applicant{cycle_, backlog, candidate.run};
  const Finding free = find_place(cycle_, applicant, SubmitterLimits{}, kFreeSlots);
  if (free.best || free.refused_for_concurrency) return;

  Held held{candidate.job, &backlog, candidate.run, {.amounts = applicant.request}};
  if (!choose_slot(held) || ExactLimits{cycle_, backlog.submitter}.obstacle(held.load.weight)) return;
  held.job.since = now;
  held.job.expires = now + knobs_.timeout;
  held.run = take_out(backlog, *backlog.isolate(held.run.request));
  hold(held_.emplace_back(std::move(held)));
}

bool Reservations::qualifies(const IdleQueue& backlog, const JobBatch& run) {
  const AdReader job{backlog.queue->requests[run.request].ad, cycle_.evaluator};
  return budgets_[backlog.submitter].spend(
      cycle_.evaluator, [&] { return job.passes(knobs_.requirements); }, false);
}

bool Reservations::choose_slot(Held& held) {
  const ClaimForecast& outlook = backfill_.outlook();
  const Amounts& request = held.load.amounts;
  // Of equally good slots it keeps its own.
  std::optional<std::tuple<std::int64_t, double, bool, std::string, std::uint32_t>> best;
  for (const std::uint32_t slot : suitability_.slots_for(*held.backlog, held.run)) {
    if (!cycle_.census.entries[slot].partitionable || backfill_.is_kept(slot)) continue;
    std::tuple merit{outlook.start_on(slot, request).value_or(INT64_MAX),
                     shortfall(request, outlook.free_on(slot)), slot != held.slot, name_of(slot), slot};
    if (!best || merit < *best) best = std::move(merit);
  }
  if (!best) return false;
  held.slot = std::get<std::uint32_t>(*best);
  held.job.slot = std::get<std::string>(*best);
  held.load.weight = weight_on(*held.slot, request);
  return true;
}

// The slot need not be on offer, so the weight is that of a stand-in.
double Reservations::weight_on(std::uint32_t slot, const Amounts& request) {
  const classad::Ad& ad = cycle_.pool.slots[slot].ad;
  return cycle_.weight_on({.ad = cycle_.offers.with_policy_weight(ad, cycle_.census.entries[slot]),
                           .resources = &catalog_.of(ad, cycle_.evaluator)},
                          request);
}

void Reservations::hold(const Held& held) {
  cycle_.standings.add_reservation(held.backlog->submitter, held.load);
  if (held.slot) {
    backfill_.keep(
        *held.slot, held.load.amounts,
        fmt::format("job {}.{} of {}", held.job.cluster, held.job.proc, held.backlog->queue->submitter));
  }
}

void Reservations::let_go(const Held& held) {
  cycle_.standings.add_reservation(held.backlog->submitter, held.load, -1);
  if (held.slot) backfill_.release(*held.slot);
}

std::string Reservations::name_of(std::uint32_t slot) const {
  return std::string{AdReader{cycle_.pool.slots[slot].ad, cycle_.evaluator}.text(attr::kName).value_or("")};
}

void Reservations::conclude() {
  const std::int64_t now = cycle_.pool.now;
  for (const Held& held : held_) {
    const Submitter& submitter = cycle_.standings[held.backlog->submitter];
    const ClaimForecast::Time start = backfill_.outlook().start_on(*held.slot, held.load.amounts);
    cycle_.plan.waiting[submitter.name] = held.job;
    cycle_.plan.reservations.push_back(
        {submitter.name, cycle_.settings.groups[submitter.group].name, held.job, start});

    std::string prospect = "it is not known when its claims will end";
    if (start > now) prospect = fmt::format("it will have room within {} s", *start - now);
    if (start == now) prospect = "it has room or is about to, unless a quota, ceiling or limit holds the job";
    cycle_.exclusions.push_back(held.backlog->rejection_of(
        held.run, {.reason = Reason::awaits_reservation,
                   .subject = held.job.slot,
                   .sentence = fmt::format("{} is reserved for the job for up to {} s more; {}",
                                           held.job.slot, held.job.expires - now, prospect)}));
  }
}

}  // namespace parley::cycle
