#pragma once

#include <vector>

#include "negotiator/cycle/state/matchable_slots.hpp"

namespace parley::cycle {

/// A claim that could be preempted.
struct Claim {
  SlotId slot;
  SlotPosition source;
  double lost_work;  ///< Its weight times the seconds that its job has run.
  SubmitterId occupant;
  Amounts amounts;
};

/// A slot on which preempting makes room: a partitionable one, or a claimed static one, which is its own only
/// claim.
struct PreemptibleSlot {
  SlotId slot;
  std::vector<Claim> claims{};  ///< The most lost work first; then the smaller weight, then the name.
};

/// Those that have a claim.
[[nodiscard]] std::vector<PreemptibleSlot> find_preemptible_slots(const MatchableSlots& slots);

}  // namespace parley::cycle
