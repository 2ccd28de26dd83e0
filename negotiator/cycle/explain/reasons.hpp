#pragma once

#include "negotiator/cycle/placement/fair_share.hpp"

namespace parley::cycle {

/// The jobs that would find no slot even in the emptied pool. It does not depend on the cycle's matches, so
/// it can be worked out while they are made.
struct Hopeless {
  struct Stretch {
    std::uint32_t queue;
    std::uint32_t first_request;
    std::uint32_t end_request;
    Reason reason;
  };
  std::vector<Stretch> stretches;  ///< In order.
  std::size_t slots = 0;           ///< Of the emptied pool.
};

[[nodiscard]] Hopeless find_hopeless(const Snapshot& pool, const CycleSettings& settings,
                                     const accounting::Ledger& ledger, match::MatcherFactory make_matcher);

/// Once the pool is shared out, adds a rejection to the plan for every job that is still idle. The same
/// matcher says whether a slot has room; the fair share says which limit stood in the way.
void give_reasons(CycleState& cycle, const FairShare& fair_share);

/// Of the jobs that found no room, marks those that never would.
void mark_hopeless(std::vector<Rejection>& rejections, const Hopeless& hopeless);

}  // namespace parley::cycle
