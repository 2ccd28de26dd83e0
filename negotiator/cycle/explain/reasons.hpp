#pragma once

#include <functional>
#include <vector>

#include "negotiator/cycle/empty_pool/empty_pool.hpp"
#include "negotiator/cycle/placement/cycle_parts.hpp"

namespace parley::cycle {

/// See BatchReasons.
using ReasonOfBatch = std::function<Rejection(const IdleQueue& queue, const JobBatch& batch)>;

/// Says why each job is still idle, once the whole pool is shared out. Where `reason_of` finds the pool busy,
/// it looks at the empty pool and at the slots that could not be offered.
///
/// Every idle job is in one of the rejections. They are sorted by job.
[[nodiscard]] std::vector<Rejection> find_reasons(const Plan& plan, CycleParts& parts,
                                                  const ReasonOfBatch& reason_of, EmptyPool& empty_pool,
                                                  match::MatcherFactory make_matcher);

}  // namespace parley::cycle
