#pragma once

#include <string>
#include <vector>

#include "negotiator/cycle/model/cycle_settings.hpp"
#include "negotiator/cycle/model/outcome.hpp"

namespace parley::pool {

/// Warnings for groups that are past a hard quota while schedds fill partitionable slots on their own.
[[nodiscard]] std::vector<std::string> overfilled_groups(const cycle::Outcome& outcome,
                                                         const cycle::Snapshot& snapshot,
                                                         const cycle::CycleSettings& settings);

}  // namespace parley::pool
