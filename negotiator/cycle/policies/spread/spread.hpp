#pragma once

#include <memory>

#include "negotiator/cycle/empty_pool/empty_pool.hpp"

namespace parley::cycle {

/// Spreads the jobs of a set over zones, racks or machines. Jobs whose SpreadBy makes no sense are set aside
/// at once.
[[nodiscard]] std::unique_ptr<SlotRule> make_spread(const CycleInputs& inputs, const MatchableSlots& slots,
                                                    Demand& demand, UsageTracker& usage,
                                                    EmptyPool& empty_pool, classad::Evaluator& evaluator,
                                                    Warnings& warnings);

}  // namespace parley::cycle
