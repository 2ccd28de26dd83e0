#pragma once

#include <optional>
#include <string>

#include "negotiator/cycle/placement/placement.hpp"
#include "negotiator/cycle/state/matchable_slots.hpp"
#include "negotiator/cycle/state/resource_caps.hpp"

namespace parley::cycle {

/// A job that keeps room on a slot whose claim id goes to other jobs.
struct DeferredJob {
  Deferral deferral;
  JobBatch batch;  ///< Of just that job.
  SubmitterId submitter;
  Load kept;
  std::string concurrency_limits;
  Rejection why;
};

/// Charges what is matched or kept. In a partition it charges the whole pool too, in the pool's weight, since
/// ceilings, floors, caps and concurrency limits hold there.
class Books {
 public:
  struct Scope {
    const MatchableSlots& slots;
    UsageTracker& usage;
  };

  /// Without partitions, `own` and `whole` are the same.
  Books(const CycleInputs& inputs, Scope own, Scope whole, ResourceCaps& caps)
      : inputs_{inputs}, own_{own}, whole_{whole}, caps_{caps} {}

  [[nodiscard]] PartitionId partition() const { return inputs_.part != nullptr ? inputs_.part->id : 0; }
  [[nodiscard]] const ResourceCaps& caps() const { return caps_; }
  [[nodiscard]] const ConcurrencyCounts& concurrency() const { return whole_.usage.concurrency(); }

  /// What the placement costs in the pool's weight.
  [[nodiscard]] double pool_cost(const CurrentJob& job, const Placement& placement) const;
  /// The same for a part of a partitionable slot.
  [[nodiscard]] double pool_weight(SlotPosition slot, const Load& part) const;
  /// What a slot weighs there.
  [[nodiscard]] double pool_weight(SlotPosition slot) const { return whole_.slots.table()[slot].weight; }
  /// What the placement counts as against caps. A startd that is known to round up gives more cores.
  [[nodiscard]] Amounts capped_amounts(const CurrentJob& job, const Placement& placement) const;

  void add_concurrency_limits(std::string_view list, Held::Part part) {
    whole_.usage.add_concurrency_limits(list, part);
  }
  /// `own_cost` is the part of its cost that the job's claim will weigh.
  void charge(const Match& match, const CurrentJob& job, const Placement& placement, double own_cost);
  /// See UsageTracker::add_reservation(). Without a slot, the loads weigh nothing.
  void keep(SubmitterId submitter, std::optional<SlotPosition> slot, const Load& to_submitter,
            const Load& to_group, double times);
  /// Gives up what a partition's deferred job holds of the whole pool's limits, or with 1 takes it again.
  void keep_in_pool(const DeferredJob& job, double times);

 private:
  void keep_in_pool(SubmitterId submitter, std::optional<SlotPosition> slot, const Load& to_submitter,
                    const Load& to_group, double times);

  const CycleInputs& inputs_;
  Scope own_;
  Scope whole_;
  ResourceCaps& caps_;
};

}  // namespace parley::cycle
