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
    : workload_{workload}, model_{model} {
  cycle::JobIntake intake{model.settings, arena_, clock.evaluator()};
  cycle::JobWeigher weigher{model.settings, clock.evaluator()};
  for (const JobKind& kind : workload.kinds) {
    match::StepBudget budget;
    const classad::Ad request = intake.prepare(kind.ad, budget);
    kinds_.push_back({request, std::min(accounting::kMaxWeight, weigher.weigh(request))});
  }
  queues_.resize(workload.queues.size());
  std::ranges::copy(workload.queues.indexes(), std::back_inserter(by_name_));
  std::ranges::sort(by_name_, {}, [&](QueueIndex queue) {
    return std::tie(workload.queues[queue].submitter, workload.queues[queue].schedd);
  });
  put_in_order();
}

void Schedds::put_in_order() {
  const auto& jobs = workload_.jobs;
  std::ranges::copy(jobs.indexes(), std::back_inserter(order_));
  std::ranges::sort(order_, [&](JobIndex one, JobIndex other) {
    const Job& a = jobs[one];
    const Job& b = jobs[other];
    return std::tie(a.queue, b.priorities, a.cluster, a.proc, one) <
           std::tie(b.queue, a.priorities, b.cluster, b.proc, other);
  });
  turn_of_.resize(jobs.size());
  batch_of_.resize(jobs.size());
  Turn batch = 0;
  for (Turn turn = 0; turn < order_.size(); ++turn) {
    if (job_at(turn).kind != job_at(batch).kind) batch = turn;
    turn_of_[order_[turn]] = turn;
    batch_of_[order_[turn]] = batch;
  }
}

void Schedds::make_idle(JobIndex job) {
  queues_[workload_.jobs[job].queue].batches[batch_of_[job]].insert(turn_of_[job]);
  ++idle_jobs_;
}

void Schedds::make_busy(JobIndex job) {
  Queue& queue = queues_[workload_.jobs[job].queue];
  const auto batch = queue.batches.find(batch_of_[job]);
  assert(batch != queue.batches.end() && batch->second.contains(turn_of_[job]));
  batch->second.erase(turn_of_[job]);
  if (batch->second.empty()) queue.batches.erase(batch);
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
  for (const auto& [batch, turns] : queues_[queue].batches) {
    const KindIndex kind = job_at(batch).kind;
    if (tried.insert(kind).second && suits(workload_.kinds[kind].ad)) return order_[*turns.begin()];
  }
  return std::nullopt;
}

std::vector<cycle::Queue> Schedds::describe() {
  submitter_ads_.clear();
  described_.clear();
  std::vector<cycle::Queue> queues;
  for (const QueueIndex index : by_name_) {
    if (queues_[index].busy_jobs > 0 || !queues_[index].batches.empty()) queues.push_back(describe(index));
  }
  return queues;
}

cycle::Queue Schedds::describe(QueueIndex index) {
  const Queue& own = queues_[index];
  cycle::Queue queue{.submitter = workload_.queues[index].submitter,
                     .schedd = workload_.queues[index].schedd,
                     .running_jobs = own.busy_jobs,
                     .running_weight = own.busy_weight,
                     .takes_grants = model_.takes_grants(workload_.queues[index])};
  if (model_.settings.global_job_prios) queue.job_prios.emplace();
  std::vector<Turn>& first_batches = described_.emplace_back(Described{index}).first_batches;
  for (const auto& [batch, turns] : own.batches) {
    const Job& first = job_at(*turns.begin());
    if (first_batches.empty() || job_at(first_batches.back()).kind != first.kind) {
      first_batches.push_back(batch);
      queue.requests.push_back({kinds_[first.kind].request, first.cluster, first.proc, 0});
      queue.list_job_prio(first.priorities[pool::JobOrder::kOfJobPrio], model_.settings.max_job_prios);
    }
    queue.requests.back().count += turns.size();
    queue.idle_jobs += std::ssize(turns);
    queue.idle_weight += std::trunc(kinds_[first.kind].weight) * static_cast<double>(turns.size());
  }
  queue.ad = pool::made_up_submitter_ad(queue, submitter_ads_);
  return queue;
}

JobIndex Schedds::job_of(std::uint32_t queue, std::uint32_t request) const {
  const Described& described = described_[queue];
  const auto& batches = queues_[described.queue].batches;
  const auto batch = batches.lower_bound(described.first_batches[request]);
  assert(batch != batches.end() &&
         job_at(batch->first).kind == job_at(described.first_batches[request]).kind);
  return order_[*batch->second.begin()];
}

}  // namespace parley::simulation
