#pragma once

#include "negotiator/cycle/placement/current_job.hpp"
#include "negotiator/cycle/state/matchable_slots.hpp"

namespace parley::cycle {

/// Spares a Placer the searches that would find nothing. No decision depends on it.
class Lookout {
 public:
  virtual ~Lookout() = default;

  /// False only if the job matches no slot of the partition, whatever its limits.
  [[nodiscard]] virtual bool sees_hope(PartitionId partition, const CurrentJob& job, bool by_rank_only) = 0;
  virtual void slot_changed(PartitionId partition, SlotId slot) = 0;
};

}  // namespace parley::cycle
