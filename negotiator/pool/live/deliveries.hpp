#pragma once

#include <span>
#include <vector>

#include "negotiator/cycle/model/plan.hpp"
#include "negotiator/cycle/model/rejection.hpp"
#include "negotiator/pool/live/schedd_link.hpp"

namespace parley::pool {

/// Puts a plan and its reasons in the words of the protocol. The result has one delivery per queue, with its
/// matches in the plan's order.
[[nodiscard]] std::vector<Delivery> deliveries_of(const cycle::Plan& plan,
                                                  std::span<const cycle::Rejection> reasons,
                                                  const cycle::Snapshot& snapshot,
                                                  const cycle::CycleSettings& settings,
                                                  const LiveSlots& slots);

}  // namespace parley::pool
