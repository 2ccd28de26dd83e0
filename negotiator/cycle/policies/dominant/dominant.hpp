#pragma once

#include <memory>

#include "negotiator/cycle/placement/fair_share.hpp"
#include "negotiator/cycle/placement/placer.hpp"
#include "negotiator/cycle/state/group_allocator.hpp"

namespace parley::cycle {

/// Dominant-resource fairness: each match goes to whoever has the lowest dominant share for its quota.
[[nodiscard]] std::unique_ptr<FairShare> make_dominant_fair_share(const SlotTable& table, Demand& demand,
                                                                  const UsageTracker& usage,
                                                                  const QuotaLimits& limits,
                                                                  GroupAllocator& allocator, Placer& placer);

}  // namespace parley::cycle
