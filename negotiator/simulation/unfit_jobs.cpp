#include "negotiator/simulation/unfit_jobs.hpp"

#include "negotiator/cycle/negotiate.hpp"
#include "negotiator/pool/files/submitter_ads.hpp"

namespace parley::simulation {
namespace {

using Candidates = std::set<std::pair<QueueIndex, KindIndex>>;

Candidates unfit_at(std::int64_t now, const Candidates& candidates, const Machines& machines,
                    const Workload& workload, const Model& model) {
  cycle::Snapshot snapshot{.now = now, .carve_plain_slots = false};
  for (const Machine& machine : machines.all()) snapshot.slots.push_back({machine.ad});
  for (const JobQueue& queue : workload.queues) snapshot.queues.push_back({queue.submitter, queue.schedd});
  // A request's cluster holds its kind.
  for (const auto& [queue, kind] : candidates)
    snapshot.queues[queue.value()].requests.push_back({workload.kinds[kind].ad, kind.value()});
  classad::Arena arena;
  for (cycle::Queue& queue : snapshot.queues) {
    queue.idle_jobs = std::ssize(queue.requests);
    queue.idle_weight = static_cast<double>(queue.idle_jobs);
    queue.ad = pool::made_up_submitter_ad(queue, arena);
  }
  Candidates unfit;
  for (const cycle::Rejection& rejection : dry_run(snapshot, model.settings, {}).rejections) {
    if (rejection.reason != cycle::Reason::never_fits) continue;
    for (const cycle::ResourceRequest& request : requests_of(rejection, snapshot.queues[rejection.queue]))
      unfit.emplace(QueueIndex{rejection.queue}, KindIndex{static_cast<std::size_t>(request.cluster)});
  }
  return unfit;
}

}  // namespace

Candidates unfit_jobs(const Machines& machines, const Workload& workload, const Model& model) {
  constexpr std::int64_t kDay = 86'400;
  Candidates unfit;
  for (const Job& job : workload.jobs) unfit.emplace(job.queue, job.kind);
  // Some slots open only at night, or only to jobs that have waited.
  const std::int64_t first = workload.jobs.front().submitted;
  for (const std::int64_t now : {first, first + (kDay / 2), workload.jobs.back().submitted + kDay}) {
    if (!unfit.empty()) unfit = unfit_at(now, unfit, machines, workload, model);
  }
  return unfit;
}

}  // namespace parley::simulation
