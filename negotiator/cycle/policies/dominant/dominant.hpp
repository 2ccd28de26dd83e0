#pragma once

#include <memory>

#include "negotiator/cycle/placement/fair_share.hpp"

namespace parley::cycle {

/// Dominant-resource fairness: each match goes to whoever holds the least of what it holds most of.
[[nodiscard]] std::unique_ptr<FairShare> make_dominant_fair_share(CycleState& cycle);

}  // namespace parley::cycle
