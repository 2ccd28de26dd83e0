#pragma once

#include <memory>
#include <vector>

#include "negotiator/cycle/empty_pool/empty_pool.hpp"
#include "negotiator/cycle/placement/cycle_parts.hpp"
#include "negotiator/cycle/placement/fair_share.hpp"
#include "negotiator/cycle/state/group_allocator.hpp"

namespace parley::cycle {

/// The policies that drive a cycle.
struct ActivePolicies {
  std::unique_ptr<FairShare> fair_share;
  std::vector<std::unique_ptr<SharingHook>> hooks;
};

/// Makes the policies that the settings choose. Their rules and their preemption stage go to the Placer.
[[nodiscard]] ActivePolicies activate_policies(CycleParts& parts, GroupAllocator& allocator,
                                               EmptyPool& empty_pool);

}  // namespace parley::cycle
