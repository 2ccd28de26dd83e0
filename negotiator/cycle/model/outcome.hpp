#pragma once

#include "negotiator/cycle/placement/cycle_parts.hpp"

namespace parley::cycle {

/// Completes the plan's figures of the groups, and the holdings for the history of usage. The plan must have
/// its matches and rejections.
void record_outcome(CycleState& cycle);

}  // namespace parley::cycle
