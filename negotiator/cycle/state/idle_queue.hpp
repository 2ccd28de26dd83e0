#pragma once

#include <cstdint>
#include <optional>
#include <vector>

#include "negotiator/cycle/model/rejection.hpp"
#include "negotiator/cycle/model/snapshot.hpp"
#include "negotiator/cycle/state/usage_tracker.hpp"
#include "negotiator/match/autoclusters.hpp"

namespace parley::cycle {

/// Consecutive unmatched jobs of one queue and one autocluster.
struct JobBatch {
  match::AutoclusterId autocluster;
  std::uint32_t request;      ///< The request of the first of them.
  std::uint32_t matched = 0;  ///< How many jobs of that request are matched already.
  std::uint64_t jobs = 0;

  void pop_front(const Queue& queue) {
    --jobs;
    if (++matched < queue.requests[request].count) return;
    ++request;
    matched = 0;
  }
};

/// What is left to match of one queue.
struct IdleQueue {
  const Queue* queue;
  std::uint32_t position;  ///< Of the queue in the snapshot.
  SubmitterId submitter;
  std::vector<JobBatch> runs{};
  // As of the latest spin that it was part of.
  std::optional<double> share{};
  bool done = false;  ///< No limit on its share kept it from anything.

  /// Makes the first job of that request a run of its own, and returns it; null if it is in no run.
  /// Nothing of the backlog may have been matched yet.
  JobBatch* isolate(std::uint32_t request);

  /// `why`, made to stand for the jobs of the run.
  [[nodiscard]] Rejection rejection_of(const JobBatch& run, Rejection why) const {
    why.queue = position;
    why.request = run.request;
    why.matched = run.matched;
    why.jobs = run.jobs;
    return why;
  }
};

/// The queues that take part, by submitter and then schedd, as yet without runs.
[[nodiscard]] std::vector<IdleQueue> admit_queues(const PoolView& pool, const CycleSettings& settings,
                                                  UsageTracker& standings, classad::Evaluator& evaluator,
                                                  std::vector<Rejection>& excluded);

/// Gathers the requests that pass the job constraint into runs.
void gather_runs(IdleQueue& backlog, const CycleSettings& settings, match::Autoclusters& autoclusters,
                 classad::Evaluator& evaluator, std::vector<Rejection>& excluded);

}  // namespace parley::cycle
