#pragma once

#include <memory>

#include "negotiator/cycle/placement/placement.hpp"
#include "negotiator/cycle/state/demand.hpp"

namespace parley::cycle {

/// Preempts where the least work is lost; then where there are the fewest victims; then by the usual ranks.
[[nodiscard]] std::unique_ptr<PreemptionStage> make_cheapest(const match::Rules& rules,
                                                             const MatchableSlots& slots, Demand& demand,
                                                             classad::Evaluator& evaluator);

}  // namespace parley::cycle
