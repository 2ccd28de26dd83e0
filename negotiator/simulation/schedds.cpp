#include "negotiator/simulation/schedds.hpp"

#include <algorithm>
#include <cassert>
#include <cmath>
#include <tuple>

#include <boost/unordered/unordered_flat_set.hpp>

#include "accounting/ledger/holding.hpp"
#include "negotiator/cycle/job_intake.hpp"
#include "negotiator/cycle/model/job_weigher.hpp"
#include "negotiator/pool/files/submitter_ads.hpp"

namespace parley::simulation {

Schedds::Schedds(const Workload& workload, const Model& model, Clock& clock)
    : workload_{workload}, settings_{model.settings} {
  cycle::JobIntake intake{settings_, arena_, clock.evaluator()};
  cycle::JobWeigher weigher{settings_, clock.evaluator()};
  for (const JobKind& kind : workload.kinds) {
    match::StepBudget budget;
    const classad::Ad request = intake.prepare(kind.ad, budget);
    kinds_.push_back({request, std::min(accounting::kMaxWeight, weigher.weigh(request))});
  }
  for (const QueueIndex queue : workload.queues.indexes()) {
    queues_.push_back({.takes_grants = model.takes_grants(workload.queues[queue])});
    by_name_.push_back(queue);
  }
  std::ranges::sort(by_name_, {}, [&](QueueIndex queue) {
    return std::tie(workload.queues[queue].submitter, workload.queues[queue].schedd);
  });
  put_in_order();
}

void Schedds::put_in_order() {
  const auto& jobs = workload_.jobs;
  std::ranges::copy(jobs.indexes(), std::back_inserter(order_));
  std::ranges::stable_sort(order_, [&](JobIndex one, JobIndex other) {
    const Job& a = jobs[one];
    const Job& b = jobs[other];
    return std::tie(a.queue, b.priorities, a.cluster, a.proc) <
           std::tie(b.queue, a.priorities, b.cluster, b.proc);
  });
  place_of_.resize(jobs.size());
  run_of_.resize(jobs.size());
  Place run = 0;
  for (Place place = 0; place < order_.size(); ++place) {
    if (job_at(place).kind != job_at(run).kind) run = place;
    place_of_[order_[place]] = place;
    run_of_[order_[place]] = run;
  }
}

void Schedds::make_idle(JobIndex job) {
  queues_[workload_.jobs[job].queue].runs[run_of_[job]].insert(place_of_[job]);
  ++idle_jobs_;
}

void Schedds::make_busy(JobIndex job) {
  Queue& queue = queues_[workload_.jobs[job].queue];
  const auto run = queue.runs.find(run_of_[job]);
  assert(run != queue.runs.end() && run->second.contains(place_of_[job]));
  run->second.erase(place_of_[job]);
  if (run->second.empty()) queue.runs.erase(run);
  --idle_jobs_;
  ++queue.busy_jobs;
  queue.busy_weight += kinds_[workload_.jobs[job].kind].weight;
}

void Schedds::remove(JobIndex job) {
  Queue& queue = queues_[workload_.jobs[job].queue];
  queue.busy_weight = --queue.busy_jobs > 0 ? queue.busy_weight - kinds_[workload_.jobs[job].kind].weight : 0;
}

std::optional<JobIndex> Schedds::first_idle(QueueIndex queue,
                                            const std::function<bool(const classad::Ad&)>& suits) const {
  boost::unordered_flat_set<KindIndex> tried;
  for (const auto& [run, places] : queues_[queue].runs) {
    const KindIndex kind = job_at(run).kind;
    if (tried.insert(kind).second && suits(workload_.kinds[kind].ad)) return order_[*places.begin()];
  }
  return std::nullopt;
}

std::vector<cycle::Queue> Schedds::describe() {
  submitter_ads_.clear();
  described_.clear();
  std::vector<cycle::Queue> queues;
  for (const QueueIndex index : by_name_) {
    if (queues_[index].busy_jobs > 0 || !queues_[index].runs.empty()) queues.push_back(describe(index));
  }
  return queues;
}

cycle::Queue Schedds::describe(QueueIndex index) {
  const Queue& own = queues_[index];
  cycle::Queue queue{.submitter = workload_.queues[index].submitter,
                     .schedd = workload_.queues[index].schedd,
                     .running_jobs = own.busy_jobs,
                     .running_weight = own.busy_weight,
                     .takes_grants = own.takes_grants};
  if (settings_.global_job_prios) queue.job_prios.emplace();
  std::vector<Place>& first_runs = described_.emplace_back(Described{index}).first_runs;
  for (const auto& [run, places] : own.runs) {
    const Job& first = job_at(*places.begin());
    if (first_runs.empty() || job_at(first_runs.back()).kind != first.kind) {
      first_runs.push_back(run);
      queue.requests.push_back({kinds_[first.kind].request, first.cluster, first.proc, 0});
      queue.list_job_prio(first.priorities[pool::JobOrder::kOfJobPrio], settings_.max_job_prios);
    }
    queue.requests.back().count += places.size();
    queue.idle_jobs += std::ssize(places);
    queue.idle_weight += std::trunc(kinds_[first.kind].weight) * static_cast<double>(places.size());
  }
  queue.ad = pool::made_up_submitter_ad(queue, submitter_ads_);
  return queue;
}

JobIndex Schedds::job_of(std::uint32_t queue, std::uint32_t request) const {
  const Described& described = described_[queue];
  const auto& runs = queues_[described.queue].runs;
  const auto run = runs.lower_bound(described.first_runs[request]);
  assert(run != runs.end() && job_at(run->first).kind == job_at(described.first_runs[request]).kind);
  return order_[*run->second.begin()];
}

}  // namespace parley::simulation
