#include "negotiator/cycle/state/idle_queue.hpp"

#include <algorithm>
#include <tuple>

#include "negotiator/ads/ad_reader.hpp"

namespace parley::cycle {

JobBatch* IdleQueue::isolate(std::uint32_t request) {
  auto run = std::ranges::upper_bound(runs, request, {}, &JobBatch::request);
  if (run == runs.begin()) return nullptr;
  JobBatch before = *--run;
  before.jobs = 0;
  for (std::uint32_t i = run->request; i < request; ++i) before.jobs += queue->requests[i].count;
  if (before.jobs >= run->jobs) return nullptr;

  JobBatch after{run->autocluster, request, 0, run->jobs - before.jobs};
  after.pop_front(*queue);
  *run = {after.autocluster, request, 0, 1};
  if (after.jobs > 0) run = runs.insert(run + 1, after) - 1;
  if (before.jobs > 0) run = runs.insert(run, before) + 1;
  return &*run;
}

std::vector<IdleQueue> admit_queues(const PoolView& pool, const CycleSettings& settings,
                                    UsageTracker& standings, classad::Evaluator& evaluator,
                                    std::vector<Rejection>& excluded) {
  std::vector<IdleQueue> backlogs;
  for (std::uint32_t position = 0; position < pool.queues.size(); ++position) {
    const Queue& queue = pool.queues[position];
    if (queue.idle_jobs + queue.running_jobs <= 0) continue;
    if (AdReader{queue.ad, evaluator}.passes(settings.submitter_constraint)) {
      backlogs.push_back({&queue, position, standings.id_of(queue.submitter)});
    } else if (!queue.requests.empty()) {
      excluded.push_back(
          {.queue = position, .reason = Reason::excluded, .subject = "NEGOTIATOR_SUBMITTER_CONSTRAINT"});
      for (const ResourceRequest& request : queue.requests) excluded.back().jobs += request.count;
    }
  }
  std::ranges::sort(backlogs, {}, [](const IdleQueue& each) {
    return std::tie(each.queue->submitter, each.queue->schedd, each.position);
  });
  return backlogs;
}

void gather_runs(IdleQueue& backlog, const CycleSettings& settings, match::Autoclusters& autoclusters,
                 classad::Evaluator& evaluator, std::vector<Rejection>& excluded) {
  const auto& requests = backlog.queue->requests;
  std::optional<match::AutoclusterId> previous;
  std::uint64_t* jobs = nullptr;
  for (std::uint32_t i = 0; i < requests.size(); ++i) {
    const match::AutoclusterId autocluster = autoclusters.of(requests[i].ad);
    if (std::exchange(previous, autocluster) != autocluster || autoclusters[autocluster].has_computed_names) {
      if (AdReader{requests[i].ad, evaluator}.passes(settings.job_constraint)) {
        jobs = &backlog.runs.emplace_back(JobBatch{.autocluster = autocluster, .request = i}).jobs;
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
