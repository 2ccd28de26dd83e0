#pragma once

#include <memory>

#include "negotiator/cycle/placement/books.hpp"

namespace parley::cycle {

/// Keeps a job off the slots on which it would pass a cap, although its request alone does not: a static slot
/// counts whole, and a consumption policy may round up. For a job that `must_swap`, it allows only the
/// preemptions that its own group pays for.
[[nodiscard]] std::unique_ptr<SlotRule> make_cap_rule(const Books& books, const MatchableSlots& slots,
                                                      const UsageTracker& usage,
                                                      match::Dependencies& dependencies);

}  // namespace parley::cycle
