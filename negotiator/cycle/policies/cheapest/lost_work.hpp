#pragma once

#include <optional>
#include <span>

#include "negotiator/cycle/policies/cheapest/preemptible_slots.hpp"

namespace parley::cycle {

/// Some claims of one host, in its order.
using Claims = std::span<const Claim* const>;

/// A lower bound on the work that is lost when a job that requests `low` or more preempts some of `eligible`
/// on a host that has `free`; nothing if they all free too little. If `room_suffices`, the job fits with any
/// victims that leave room for `high`, and the bound is mostly exact.
[[nodiscard]] std::optional<double> least_lost_work(Claims eligible, const Amounts& free, const Amounts& low,
                                                    const Amounts& high, bool room_suffices);

}  // namespace parley::cycle
