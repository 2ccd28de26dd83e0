#pragma once

#include <vector>

#include "negotiator/cycle/empty_pool/empty_pool.hpp"
#include "negotiator/cycle/placement/cycle_parts.hpp"

namespace parley::cycle {

/// Which partitions have a slot that suits each job. One index of the empty pool answers for all of them.
class Suitability {
 public:
  Suitability(const Seating& seating, EmptyPool& empty_pool);

  /// Splits the real pool's batches so that the jobs of each suit the same partitions.
  void split_batches(Demand& demand) const;

  /// By PartitionId.
  [[nodiscard]] const match::PartSet& of(const IdleQueue& queue, const JobBatch& batch) const;

 private:
  /// The requests from `first` up to the next run.
  struct Run {
    std::uint32_t first;
    match::PartSet partitions;
  };

  std::vector<std::vector<Run>> runs_;  ///< By the queue's position in the snapshot. Each begins at 0.
};

}  // namespace parley::cycle
