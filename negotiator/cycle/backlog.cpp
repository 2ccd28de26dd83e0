#include "negotiator/cycle/backlog.hpp"

#include <algorithm>
#include <tuple>

#include "negotiator/cycle/ad_reader.hpp"

namespace parley::cycle {

Run* Backlog::isolate(std::uint32_t request) {
  auto run = std::ranges::upper_bound(runs, request, {}, &Run::request);
  if (run == runs.begin()) return nullptr;
  Run before = *--run;
  before.jobs = 0;
  for (std::uint32_t i = run->request; i < request; ++i) before.jobs += queue->requests[i].count;
  if (before.jobs >= run->jobs) return nullptr;

  Run after{run->autocluster, request, 0, run->jobs - before.jobs};
  after.pop_front(*queue);
  *run = {after.autocluster, request, 0, 1};
  if (after.jobs > 0) run = runs.insert(run + 1, after) - 1;
  if (before.jobs > 0) run = runs.insert(run, before) + 1;
  return &*run;
}

std::vector<Backlog> admit_queues(const PoolView& pool, const Policy& policy, Standings& standings,
                                  classad::Evaluator& evaluator, std::vector<Rejection>& excluded) {
  std::vector<Backlog> backlogs;
  for (std::uint32_t position = 0; position < pool.queues.size(); ++position) {
    const Queue& queue = pool.queues[position];
    if (queue.idle_jobs + queue.running_jobs <= 0) continue;
    if (AdReader{queue.ad, evaluator}.passes(policy.submitter_constraint)) {
      backlogs.push_back({&queue, position, standings.id_of(queue.submitter)});
    } else if (!queue.requests.empty()) {
      excluded.push_back(
          {.queue = position, .reason = Reason::excluded, .subject = "NEGOTIATOR_SUBMITTER_CONSTRAINT"});
      for (const Request& request : queue.requests) excluded.back().jobs += request.count;
    }
  }
  std::ranges::sort(backlogs, {}, [](const Backlog& each) {
    return std::tie(each.queue->submitter, each.queue->schedd, each.position);
  });
  return backlogs;
}

void gather_runs(Backlog& backlog, const Policy& policy, match::Autoclusters& autoclusters,
                 classad::Evaluator& evaluator, std::vector<Rejection>& excluded) {
  const auto& requests = backlog.queue->requests;
  std::optional<match::AutoclusterId> previous;
  std::uint64_t* jobs = nullptr;
  for (std::uint32_t i = 0; i < requests.size(); ++i) {
    const match::AutoclusterId autocluster = autoclusters.of(requests[i].ad);
    if (std::exchange(previous, autocluster) != autocluster || autoclusters[autocluster].open) {
      if (AdReader{requests[i].ad, evaluator}.passes(policy.job_constraint)) {
        jobs = &backlog.runs.emplace_back(Run{.autocluster = autocluster, .request = i}).jobs;
      } else {
        excluded.push_back({.queue = backlog.position,
                            .request = i,
                            .reason = Reason::excluded,
                            .subject = "NEGOTIATOR_JOB_CONSTRAINT"});
        jobs = &excluded.back().jobs;
      }
    }
    *jobs += requests[i].count;
  }
}

}  // namespace parley::cycle
