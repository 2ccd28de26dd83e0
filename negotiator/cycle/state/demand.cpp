#include "negotiator/cycle/state/demand.hpp"

#include <algorithm>
#include <utility>

#include "negotiator/ads/job_ad.hpp"
#include "negotiator/ads/submitter_ad.hpp"
#include "negotiator/cycle/model/attributes_used.hpp"
#include "negotiator/cycle/state/request_ad.hpp"

namespace parley::cycle {
namespace {

match::Dependencies dependencies_of(const MatchableSlots& slots, std::span<const IdleQueue> queues,
                                    const classad::Layout& added) {
  match::Dependencies dependencies{slots.all()};
  dependencies.add_job_layout(added);
  const classad::Layout* previous = nullptr;
  for (const IdleQueue& queue : queues) {
    for (const ResourceRequest& request : queue.queue->requests) {
      const classad::Layout* layout = &request.ad.layout();
      if (layout != std::exchange(previous, layout)) dependencies.add_job_layout(*layout);
    }
  }
  return dependencies;
}

std::vector<match::Rules> rules_in_force(const CycleSettings& settings) {
  std::vector<match::Rules> rules{settings.rules};
  for (const Partition& partition : settings.partitions) rules.push_back(partition.settings.rules);
  return rules;
}

match::Mentions with_requests(match::Mentions read, const PoolResources& resources) {
  for (const match::Resource& resource : resources.list()) read.names.push_back({resource.request});
  return read;
}

}  // namespace

Demand::Demand(const CycleInputs& inputs, const MatchableSlots& slots, UsageTracker& usage,
               classad::Evaluator& evaluator, StepAllowances& allowances)
    : settings_{inputs.settings},
      resources_{slots.table().resources()},
      evaluator_{evaluator},
      allowances_{allowances},
      queues_{admit_queues(inputs.pool, usage)},
      dependencies_{dependencies_of(slots, queues_, RequestAd::added_layout(settings_.groups))},
      autoclusters_{std::in_place,
                    slots.all(),
                    rules_in_force(settings_),
                    RequestAd::added_layout(settings_.groups),
                    with_requests(read_of_jobs(settings_), resources_),
                    dependencies_,
                    settings_.environment(inputs.pool.now)} {
  by_position_.resize(inputs.pool.queues.size());
  for (IdleQueue& queue : queues_) {
    by_position_[queue.position] = &queue;
    gather_batches(queue);
  }
  requests_.resize(autoclusters_->size());
}

Demand::Demand(Demand& whole, const MatchableSlots& slots)
    : settings_{whole.settings_},
      resources_{whole.resources_},
      evaluator_{whole.evaluator_},
      allowances_{whole.allowances_},
      dependencies_{slots.all()},
      whole_{whole} {
  dependencies_.add_job_layouts_of(whole.dependencies_);
}

JobBatch Demand::first_job_of(const IdleQueue& queue, std::uint32_t request) {
  const auto [autocluster, variant] = autoclusters().sort(queue.queue->requests[request].ad);
  return {autocluster, request, 0, 1, job_prio_of(queue, request), variant};
}

std::vector<IdleQueue> Demand::admit_queues(const PoolView& pool, UsageTracker& usage) {
  std::vector<IdleQueue> admitted;
  for (std::uint32_t position = 0; position < pool.queues.size(); ++position) {
    const Queue& queue = pool.queues[position];
    if (queue.idle_jobs + queue.running_jobs <= 0) continue;
    const bool passes = AdReader{queue.ad, evaluator_}.passes(settings_.submitter_constraint);
    if (passes && !queue.skips_matchmaking) {
      admitted.push_back({&queue,
                          position,
                          usage.id_of(queue.submitter),
                          {queue.idle_jobs, queue.running_jobs, queue.idle_weight, queue.running_weight}});
    } else if (!queue.requests.empty()) {
      Rejection why{
          .queue = position, .reason = Reason::excluded, .subject = "NEGOTIATOR_SUBMITTER_CONSTRAINT"};
      if (passes) {
        why.subject = kSkipMatchmaking.spelling();
        why.sentence = skipping_sentence(queue);
      }
      set_aside(std::move(why));
      for (const ResourceRequest& request : queue.requests) set_aside_.back().jobs += request.count;
    }
  }
  std::ranges::sort(admitted, {}, [](const IdleQueue& each) {
    return std::tie(each.queue->submitter, each.queue->schedd, each.position);
  });
  return admitted;
}

void Demand::gather_batches(IdleQueue& queue) {
  const auto& requests = queue.queue->requests;
  std::optional<match::VariantId> previous;
  std::uint64_t* jobs = nullptr;  // Of the batch or rejection that the previous request went to.
  for (std::uint32_t i = 0; i < requests.size(); ++i) {
    if (const std::size_t ahead = i + classad::Ad::kPrefetchAhead; ahead < requests.size())
      requests[ahead].ad.prefetch();
    const auto [autocluster, variant] = autoclusters().sort(requests[i].ad);
    if (std::exchange(previous, variant) != variant || autoclusters()[autocluster].has_computed_names) {
      if (passes_constraint(queue, i)) {
        const JobBatch batch{
            .autocluster = autocluster, .request = i, .job_prio = job_prio_of(queue, i), .variant = variant};
        jobs = &queue.batches.emplace_back(batch).jobs;
      } else {
        set_aside({.queue = queue.position,
                   .request = i,
                   .reason = Reason::excluded,
                   .subject = "NEGOTIATOR_JOB_CONSTRAINT"});
        jobs = &set_aside_.back().jobs;
      }
    }
    *jobs += requests[i].count;
  }
}

std::int32_t Demand::job_prio_of(const IdleQueue& queue, std::uint32_t request) {
  if (!settings_.global_job_prios) return 0;
  const JobAd job{queue.queue->requests[request].ad, evaluator_};
  return allowances_.read(
      evaluator_, {queue.position, request}, [&] { return job.priority(); }, std::int32_t{0});
}

// Once its submitter's steps are spent a job passes, and then waits for that reason.
bool Demand::passes_constraint(const IdleQueue& queue, std::uint32_t request) {
  if (settings_.job_constraint == nullptr) return true;
  const AdReader job{queue.queue->requests[request].ad, evaluator_};
  return allowances_.read(
      evaluator_, {queue.position, request}, [&] { return job.passes(settings_.job_constraint); }, true);
}

Amounts Demand::request_of(const IdleQueue& queue, const JobBatch& batch) {
  Amounts& known = whole_.requests_[batch.autocluster];
  if (known.empty() || autoclusters()[batch.autocluster].has_computed_names) {
    const auto read = [&] { return resources_.of_job(queue.first_of(batch).ad, evaluator_); };
    known = allowances_.read(evaluator_, queue.position_of(batch), read, Amounts{});
  }
  // Another submitter's jobs may be in the autocluster too, so the stand-in is not remembered.
  return known.empty() ? resources_.nothing() : known;
}

}  // namespace parley::cycle
