#pragma once

#include <memory>

#include "negotiator/cycle/placement/fair_share.hpp"

namespace parley::cycle {

/// HTCondor's fair share. It allocates the pool to the groups and lets each divide its part, in rounds that
/// pass on what a group could not use.
[[nodiscard]] std::unique_ptr<FairShare> make_rounds(CycleState& cycle);

/// Begins the plan's figures of the groups as the first round would, and matches nothing.
void describe_first_round(CycleState& cycle);

}  // namespace parley::cycle
