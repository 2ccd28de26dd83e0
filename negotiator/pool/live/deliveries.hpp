#pragma once

#include <span>
#include <vector>

#include "negotiator/cycle/model/plan.hpp"
#include "negotiator/pool/live/schedd_link.hpp"

namespace parley::pool {

/// Puts a plan in the words of the protocol. The result has one delivery per queue, with its matches in the
/// plan's order. `slots` are those of the snapshot.
[[nodiscard]] std::vector<Delivery> deliveries_of(const cycle::Plan& plan, const cycle::Snapshot& snapshot,
                                                  const cycle::CycleSettings& settings,
                                                  std::span<const LiveSlot> slots);

}  // namespace parley::pool
