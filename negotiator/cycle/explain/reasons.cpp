#include "negotiator/cycle/explain/reasons.hpp"

#include <algorithm>
#include <tuple>

#include "negotiator/cycle/empty_pool/emptied_slots.hpp"
#include "negotiator/cycle/placement/placer.hpp"

namespace parley::cycle {
namespace {

Rejection judge(CycleState& cycle, const FairShare& fair_share, const IdleQueue& backlog,
                const JobBatch& run) {
  CurrentJob applicant{cycle, backlog, run};
  const Finding found =
      find_place(cycle, applicant, SubmitterLimits{}, {.by_request = fair_share.goes_by_request()});
  const bool gated = found.best ? !applicant.gate.is_open() : found.refused_for_concurrency;
  if (const auto& use = applicant.gate.exceeded(); gated && use) {
    return {.reason = Reason::concurrency_limit,
            .subject = use->name,
            .used = cycle.census.concurrency.of(use->name),
            .limit = cycle.settings.concurrency.of(use->name).units,
            .cost = use->units};
  }
  if (found.best) return fair_share.limit_on(applicant, *found.best);
  if (found.gave_up || gated) return {.reason = Reason::evaluation_limit};
  if (found.refused_by != nullptr) return found.refused_by->objection();
  return {.reason = Reason::pool_busy,
          .used = cycle.standings.subtree_use(accounting::kRoot),
          .limit = cycle.census.pool_weight};
}

}  // namespace

Hopeless find_hopeless(const Snapshot& pool, const CycleSettings& settings, const accounting::Ledger& ledger,
                       match::MatcherFactory make_matcher) {
  if (std::ranges::all_of(pool.queues, [](const Queue& queue) { return queue.requests.empty(); })) return {};
  const EmptiedPool emptied{pool, settings};
  CycleState trial{emptied.view(), settings, ledger, make_matcher};

  const SearchTerms terms{.by_request = settings.policies.sharing == Sharing::dominant};
  Hopeless hopeless{.stretches = {}, .slots = trial.census.slots};
  for (const IdleQueue& backlog : trial.backlogs) {
    for (const JobBatch& run : backlog.runs) {
      CurrentJob applicant{trial, backlog, run};
      const Finding outcome = find_place(trial, applicant, SubmitterLimits{}, terms);
      if (outcome.best || outcome.refused_for_concurrency) continue;
      std::uint32_t end = run.request;
      for (std::uint64_t jobs = 0; jobs < run.jobs; ++end) jobs += backlog.queue->requests[end].count;
      hopeless.stretches.push_back({backlog.position, run.request, end,
                                    outcome.gave_up ? Reason::evaluation_limit : Reason::never_fits});
    }
  }
  std::ranges::sort(hopeless.stretches, {},
                    [](const Hopeless::Stretch& each) { return std::pair{each.queue, each.first_request}; });
  return hopeless;
}

void mark_hopeless(std::vector<Rejection>& rejections, const Hopeless& hopeless) {
  for (Rejection& rejection : rejections) {
    if (rejection.reason != Reason::pool_busy) continue;
    const auto found = std::ranges::upper_bound(
        hopeless.stretches, std::pair{rejection.queue, rejection.request}, {},
        [](const Hopeless::Stretch& each) { return std::pair{each.queue, each.end_request}; });
    if (found == hopeless.stretches.end() || found->queue != rejection.queue ||
        found->first_request > rejection.request)
      continue;
    rejection.reason = found->reason;
    rejection.used = 0;
    rejection.limit = static_cast<double>(hopeless.slots);
  }
}

void give_reasons(CycleState& cycle, const FairShare& fair_share) {
  auto& rejections = cycle.plan.rejections;
  for (const IdleQueue& backlog : cycle.backlogs) {
    for (const JobBatch& run : backlog.runs) {
      if (run.jobs > 0)
        rejections.push_back(backlog.rejection_of(run, judge(cycle, fair_share, backlog, run)));
    }
  }
  rejections.insert(rejections.end(), cycle.exclusions.begin(), cycle.exclusions.end());
  std::ranges::sort(rejections, {},
                    [](const Rejection& each) { return std::tie(each.queue, each.request, each.matched); });
}

}  // namespace parley::cycle
