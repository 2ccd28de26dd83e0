#pragma once

#include <memory>

#include "negotiator/cycle/placement/placement.hpp"
#include "negotiator/cycle/state/matchable_slots.hpp"
#include "negotiator/match/matcher.hpp"

namespace parley::cycle {

/// Preempts where the least work is lost; then where there are the fewest victims; then by the usual ranks.
[[nodiscard]] std::unique_ptr<PreemptionStage> make_cheapest(const MatchableSlots& slots,
                                                             const match::MatcherInputs& inputs);

}  // namespace parley::cycle
