#pragma once

#include <cstdint>
#include <vector>

#include "negotiator/cycle/model/cycle_settings.hpp"
#include "negotiator/cycle/state/slot_parents.hpp"

namespace parley::cycle {

/// Which partition each slot of the pool is in.
struct Seating {
  struct Seat {
    PartitionId partition = 0;
    std::uint32_t place = 0;  ///< Among the partition's slots.
  };

  const SlotParents& parents;
  IndexedVector<SlotPosition, Seat> seats{};
  std::vector<std::vector<SlotPosition>> slots{};  ///< By partition, in the snapshot's order.
};

/// The part of the pool that one partition's cycle is for.
struct PoolPart {
  PartitionId id;
  const Partition& partition;
  const Seating& seating;
};

}  // namespace parley::cycle
