#pragma once

#include <span>

#include "negotiator/cycle/placement/placement.hpp"

namespace parley::cycle {

/// Whether a submitter that gains these amounts stays behind its victims: where their paths through the tree
/// part, its side must end with a key no higher than theirs. Otherwise they would preempt it in turn.
/// Victims that a slot's Rank gives up need not stay ahead.
[[nodiscard]] bool keeps_order(const CycleState& cycle, SubmitterId preemptor, const Amounts& gain,
                               std::span<const Victim> victims);

}  // namespace parley::cycle
