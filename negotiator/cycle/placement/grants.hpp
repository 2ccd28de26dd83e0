#pragma once

#include <vector>

#include "negotiator/cycle/model/plan.hpp"
#include "negotiator/cycle/placement/cycle_parts.hpp"

namespace parley::cycle {

/// Gathers a finished plan's matches into grants, and bounds each by what the hard limits have left.
[[nodiscard]] std::vector<Grant> grants_of(const Plan& plan, CycleParts& parts);

}  // namespace parley::cycle
