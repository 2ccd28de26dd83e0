#pragma once

#include <memory>

#include "negotiator/cycle/empty_pool/empty_pool.hpp"
#include "negotiator/cycle/placement/placement.hpp"

namespace parley::cycle {

/// Preempts where the least work is lost; then where there are the fewest victims; then by the usual ranks.
[[nodiscard]] std::unique_ptr<PreemptionStage> make_cheapest(CycleState& cycle, Suitability& suitability);

}  // namespace parley::cycle
