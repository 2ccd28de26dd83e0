#pragma once

#include <vector>

#include "negotiator/cycle/why/decided_cycle.hpp"

namespace parley::cycle {

/// For each resource that the pool has, what the cycle leaves idle of it, and why.
[[nodiscard]] std::vector<ResourceExplanation> explain_resources(const DecidedCycle& cycle);

}  // namespace parley::cycle
