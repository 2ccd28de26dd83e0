#pragma once

#include <fmt/core.h>

#include "negotiator/cycle/concurrency_gate.hpp"

namespace parley::cycle {

/// The next job of a run, while a place is sought for it. A cycle has one at a time.
struct Applicant {
  /// `ad` is the cycle's request_ad() for it.
  Applicant(CycleState& cycle, const Backlog& its_backlog, const Run& its_run, const classad::Ad& ad)
      : backlog{its_backlog},
        run{its_run},
        request{cycle.request_of(backlog, run)},
        job{ad},
        gate{cycle, job} {}
  /// As in the last turn that the backlog can have.
  Applicant(CycleState& cycle, const Backlog& its_backlog, const Run& its_run)
      : Applicant{cycle, its_backlog, its_run, cycle.last_request_ad(its_backlog, its_run)} {}
  Applicant(const Applicant&) = delete;
  Applicant& operator=(const Applicant&) = delete;

  [[nodiscard]] SubmitterId submitter() const { return backlog.submitter; }
  /// "job 12.0 of ada@example.org".
  [[nodiscard]] std::string name() const {
    const Request& first = backlog.queue->requests[run.request];
    return fmt::format("job {}.{} of {}", first.cluster, first.proc, backlog.queue->submitter);
  }

  const Backlog& backlog;
  const Run& run;
  Amounts request;
  classad::Ad job;
  ConcurrencyGate gate;
};

}  // namespace parley::cycle
