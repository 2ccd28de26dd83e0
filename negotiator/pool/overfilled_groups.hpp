#pragma once

#include <string>
#include <vector>

#include "negotiator/cycle/plan.hpp"
#include "negotiator/cycle/policy.hpp"
#include "negotiator/cycle/snapshot.hpp"

namespace parley::pool {

/// Warnings for groups that are past a hard quota while schedds fill partitionable slots on their own.
[[nodiscard]] std::vector<std::string> overfilled_groups(const cycle::Plan& plan,
                                                         const cycle::Snapshot& snapshot,
                                                         const cycle::Policy& policy);

}  // namespace parley::pool
