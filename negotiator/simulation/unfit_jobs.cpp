#include "negotiator/simulation/unfit_jobs.hpp"

#include <algorithm>

#include "classad/walk.hpp"
#include "negotiator/ads/attributes.hpp"
#include "negotiator/cycle/negotiate.hpp"
#include "negotiator/pool/files/submitter_ads.hpp"

namespace parley::simulation {
namespace {

using QueuedKinds = std::set<std::pair<QueueIndex, KindIndex>>;

QueuedKinds find_unfit(const Machines& machines, const Workload& workload, const Model& model) {
  QueuedKinds all;
  for (const Job& job : workload.jobs) all.emplace(job.queue, job.kind);
  cycle::Snapshot snapshot{.now = workload.jobs.front().submitted, .carve_plain_slots = false};
  for (const Machine& machine : machines.all()) snapshot.slots.push_back({machine.ad});
  for (const JobQueue& queue : workload.queues) snapshot.queues.push_back({queue.submitter, queue.schedd});
  // A request's cluster holds its kind.
  for (const auto& [queue, kind] : all)
    snapshot.queues[queue.value()].requests.push_back({workload.kinds[kind].ad, kind.value()});
  classad::Arena arena;
  for (cycle::Queue& queue : snapshot.queues) {
    queue.idle_jobs = std::ssize(queue.requests);
    queue.idle_weight = static_cast<double>(queue.idle_jobs);
    queue.ad = pool::made_up_submitter_ad(queue, arena);
  }
  QueuedKinds unfit;
  for (const cycle::Rejection& rejection : dry_run(snapshot, model.settings, {}).rejections) {
    if (rejection.reason != cycle::Reason::never_fits) continue;
    for (const cycle::ResourceRequest& request : requests_of(rejection, snapshot.queues[rejection.queue]))
      unfit.emplace(QueueIndex{rejection.queue}, KindIndex{static_cast<std::size_t>(request.cluster)});
  }
  return unfit;
}

bool reads_clock(const classad::Expr* expression) {
  bool found = false;
  if (expression == nullptr || expression->constant) return found;
  walk(*expression, [&](const classad::Expr& node) {
    const auto* call = node.as<classad::Call>();
    const auto* reference = node.as<classad::Reference>();
    found = (call != nullptr &&
             (call->name == classad::Name{"time"} || call->name == classad::Name{"formatTime"})) ||
            (reference != nullptr && reference->name == attr::kCurrentTime);
    return found ? classad::Walk::stop : classad::Walk::descend;
  });
  return found;
}

/// For an ad of one layer.
bool has_clock_reader(const classad::Ad& ad) {
  return std::ranges::any_of(ad.layout().names(),
                             [&](const classad::Name& name) { return reads_clock(ad.find(name)); });
}

}  // namespace

UnfitJobs::UnfitJobs(const Machines& machines, const Workload& workload, const Model& model)
    : unfit_{find_unfit(machines, workload, model)} {
  const cycle::CycleSettings& settings = model.settings;
  const bool pool_reads_clock =
      std::ranges::any_of(machines.all(), has_clock_reader, &Machine::ad) ||
      std::ranges::any_of(std::views::values(settings.match_expressions), reads_clock) ||
      std::ranges::any_of(
          std::array{settings.slot_constraint, settings.submitter_constraint, settings.job_constraint},
          reads_clock);
  for (const JobKind& kind : workload.kinds)
    reads_clock_.push_back(pool_reads_clock || has_clock_reader(kind.ad));
}

}  // namespace parley::simulation
