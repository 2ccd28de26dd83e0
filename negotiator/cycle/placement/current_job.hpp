#pragma once

#include <fmt/core.h>

#include "negotiator/cycle/placement/concurrency_gate.hpp"

namespace parley::cycle {

/// The next job of a run, while a place is sought for it. A cycle has one at a time.
struct CurrentJob {
  /// `ad` is the cycle's request_ad() for it.
  CurrentJob(CycleState& cycle, const IdleQueue& its_backlog, const JobBatch& its_run, const classad::Ad& ad)
      : backlog{its_backlog},
        run{its_run},
        request{cycle.request_of(backlog, run)},
        job{ad},
        gate{cycle, job} {}
  /// As in the last turn that the backlog can have.
  CurrentJob(CycleState& cycle, const IdleQueue& its_backlog, const JobBatch& its_run)
      : CurrentJob{cycle, its_backlog, its_run, cycle.last_request_ad(its_backlog, its_run)} {}
  CurrentJob(const CurrentJob&) = delete;
  CurrentJob& operator=(const CurrentJob&) = delete;

  [[nodiscard]] SubmitterId submitter() const { return backlog.submitter; }
  /// "job 12.0 of ada@example.org".
  [[nodiscard]] std::string name() const {
    const ResourceRequest& first = backlog.queue->requests[run.request];
    return fmt::format("job {}.{} of {}", first.cluster, first.proc, backlog.queue->submitter);
  }

  const IdleQueue& backlog;
  const JobBatch& run;
  Amounts request;
  classad::Ad job;
  ConcurrencyGate gate;
};

}  // namespace parley::cycle
