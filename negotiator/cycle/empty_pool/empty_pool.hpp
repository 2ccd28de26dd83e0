#pragma once

#include <cstdint>
#include <memory>
#include <vector>

#include "negotiator/cycle/placement/current_job.hpp"
#include "negotiator/cycle/state/slot_parents.hpp"

namespace parley::cycle {

/// Knows which slots suit a job: it would fit them if all their claims were gone. Nothing is worked out
/// before it is asked for.
class Suitability {
 public:
  explicit Suitability(CycleState& cycle);
  ~Suitability();

  /// Positions in the snapshot; a dynamic slot is represented by its parent.
  [[nodiscard]] std::vector<std::uint32_t> slots_for(const IdleQueue& backlog, const JobBatch& run);
  [[nodiscard]] bool any_partitionable(const IdleQueue& backlog, const JobBatch& run);

  [[nodiscard]] const SlotParents& lineage();

 private:
  class Trial;
  Trial& trial();

  CycleState& cycle_;
  std::unique_ptr<Trial> trial_;
  std::optional<SlotParents> lineage_;
};

}  // namespace parley::cycle
