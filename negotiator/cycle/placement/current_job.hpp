#pragma once

#include <utility>

#include "negotiator/cycle/placement/concurrency_gate.hpp"
#include "negotiator/cycle/state/idle_queue.hpp"
#include "negotiator/cycle/state/request_ad.hpp"

namespace parley::cycle {

/// The next job of a batch, while a slot is sought for it. Placer::job_of() makes one.
class CurrentJob {
  RequestAd request_ad_;  // First, since the members below borrow from it.

 public:
  CurrentJob(const IdleQueue& its_queue, const JobBatch& its_batch, GroupId group, Amounts its_request,
             const UsageTracker& usage, const QuotaLimits& limits,
             const ConcurrencyGate::Context& concurrency)
      : request_ad_{its_queue.first_of(its_batch).ad, its_queue.submitter, group, usage, limits},
        queue{its_queue},
        batch{its_batch},
        position{queue.position_of(batch)},
        negotiating_group{group},
        request{std::move(its_request)},
        gate{ad(), position, concurrency} {}

  /// With the attributes that a negotiator adds.
  [[nodiscard]] const classad::Ad& ad() const { return request_ad_.ad(); }
  [[nodiscard]] SubmitterId submitter() const { return queue.submitter; }

  [[nodiscard]] bool takes_grants() const { return queue.queue->takes_grants; }
  /// Whether the job would take only a part of the slot.
  [[nodiscard]] bool carves(const match::Slot& slot) const {
    return slot.carved && (!slot.by_grant || takes_grants());
  }
  /// A schedd puts no job with concurrency limits on a slot's leftovers.
  [[nodiscard]] match::Grantee grantee() const { return {queue.position, !gate.has_limits()}; }

  const IdleQueue& queue;
  const JobBatch& batch;
  JobPosition position;
  GroupId negotiating_group;
  Amounts request;
  ConcurrencyGate gate;
  /// Its request passes a cap, so it can only take the place of claims that count against that cap too.
  bool must_swap = false;
};

}  // namespace parley::cycle
