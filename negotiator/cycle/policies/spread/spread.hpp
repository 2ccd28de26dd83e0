#pragma once

#include <memory>

#include "negotiator/cycle/empty_pool/empty_pool.hpp"
#include "negotiator/cycle/placement/placement.hpp"

namespace parley::cycle {

/// Spreads the jobs of a set over zones, racks or machines. Jobs whose wishes make no sense are taken out of
/// their backlogs at once.
[[nodiscard]] std::unique_ptr<SlotRule> make_spread(CycleState& cycle, Suitability& suitability);

}  // namespace parley::cycle
