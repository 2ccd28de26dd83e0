#pragma once

#include <vector>

#include "negotiator/cycle/empty_pool/empty_pool.hpp"
#include "negotiator/cycle/placement/cycle_parts.hpp"
#include "negotiator/cycle/placement/fair_share.hpp"

namespace parley::cycle {

/// Says why each job is still idle, once the pool is shared out. The matcher that made the matches says
/// whether a slot has room. Whatever kept the job from it, be it a concurrency limit, the fair share or a
/// rule, gives its own account.
///
/// Every idle job is in one of the rejections. They are sorted by job.
[[nodiscard]] std::vector<Rejection> find_reasons(const Plan& plan, CycleParts& parts,
                                                  const FairShare& fair_share, EmptyPool& empty_pool,
                                                  match::MatcherFactory make_matcher);

}  // namespace parley::cycle
