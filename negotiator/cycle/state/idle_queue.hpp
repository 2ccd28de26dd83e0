#pragma once

#include <cassert>
#include <cstdint>
#include <string>
#include <utility>
#include <vector>

#include "negotiator/cycle/model/rejection.hpp"
#include "negotiator/cycle/model/snapshot.hpp"
#include "negotiator/cycle/state/step_allowances.hpp"
#include "negotiator/match/autoclusters.hpp"

namespace parley::cycle {

/// Consecutive unmatched jobs of one queue and one variant of an autocluster.
struct JobBatch {
  match::AutoclusterId autocluster;
  std::uint32_t request;      ///< The request of the first of them.
  std::uint32_t matched = 0;  ///< How many jobs of that request are matched already.
  std::uint64_t jobs = 0;
  std::int32_t job_prio = 0;  ///< Read only under USE_GLOBAL_JOB_PRIOS.
  match::VariantId variant = 0;
  bool keeps_room = false;  ///< Its one job was deferred in an earlier partition.

  /// Batches are in this order.
  [[nodiscard]] std::pair<std::uint32_t, std::uint32_t> place() const { return {request, matched}; }

  void pop_front(const Queue& queue) {
    assert(jobs > 0);
    --jobs;
    if (++matched < queue.requests[request].count) return;
    ++request;
    matched = 0;
  }
};

/// The jobs that a queue's demand is reckoned from.
struct JobCounts {
  std::int64_t idle = 0;
  std::int64_t running = 0;
  double idle_weight = 0;
  double running_weight = 0;
};

/// What is left to match of one queue.
struct IdleQueue {
  const Queue* queue;
  std::uint32_t position;  ///< Of the queue in the snapshot.
  match::SubmitterId submitter;
  JobCounts counts{};  ///< In a partition, those that count there.
  std::vector<JobBatch> batches{};

  [[nodiscard]] const ResourceRequest& first_of(const JobBatch& batch) const {
    return queue->requests[batch.request];
  }

  [[nodiscard]] JobPosition position_of(const JobBatch& batch) const { return {position, batch.request}; }

  /// "job 12.0 of ada@example.org".
  [[nodiscard]] std::string name_of(const JobBatch& batch) const;

  /// Makes that request begin a batch, and returns it; null if its first job is in no batch.
  JobBatch* split_before(std::uint32_t request);
  /// The same, but the batch has just that job.
  JobBatch* isolate(std::uint32_t request);

  /// `why`, made to stand for the jobs of the batch.
  [[nodiscard]] Rejection rejection_of(const JobBatch& batch, Rejection why) const {
    why.queue = position;
    why.request = batch.request;
    why.matched = batch.matched;
    why.jobs = batch.jobs;
    return why;
  }
};

}  // namespace parley::cycle
