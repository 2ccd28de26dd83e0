#pragma once

#include "negotiator/cycle/placement/cycle_parts.hpp"

namespace parley::cycle {

/// The limit under which a group last negotiated, or was skipped.
struct GroupLimit {
  double limit = 0;
  double used = 0;  ///< Of that limit, when the group was through.
};

/// Which limit kept the backlog from a slot of that cost, by what the rounds and turns recorded.
[[nodiscard]] Rejection limit_of_turns(const CycleState& cycle, const IdleQueue& backlog,
                                       const GroupLimit& group, double cost);

}  // namespace parley::cycle
