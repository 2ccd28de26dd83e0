#pragma once

#include "negotiator/cycle/placement/cycle_parts.hpp"
#include "negotiator/cycle/placement/fair_share.hpp"

namespace parley::cycle {

/// How the cycle led from the group's configured quota to its use. `fair_share` is null for a pool that is
/// shared in its partitions.
[[nodiscard]] GroupExplanation explain_group(GroupId group, const CycleParts& parts,
                                             const FairShare* fair_share, const Outcome& outcome);

}  // namespace parley::cycle
