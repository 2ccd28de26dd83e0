#pragma once

#include "negotiator/cycle/placement/cycle_parts.hpp"

namespace parley::cycle {

/// Puts each slot into the first partition whose expression is true for it, and a dynamic slot into its
/// parent's. Warns of a partition that gets none, or whose expression is an error.
[[nodiscard]] Seating seat_slots(CycleParts& whole);

}  // namespace parley::cycle
