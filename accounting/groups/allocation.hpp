#pragma once

#include <cstdint>
#include <span>
#include <vector>

#include "accounting/groups/quotas.hpp"

// All vectors and spans are indexed by GroupId.
namespace parley::accounting {

/// One round's allocations: each group's demand up to its quota, and its part of the surplus. The arithmetic
/// is that of HTCondor's hgq_fairshare and hgq_allocate_surplus.
[[nodiscard]] std::vector<double> allocate(const GroupTree& tree, std::span<const Quota> quotas,
                                           std::span<const double> demand);

/// For pools without slot weights. Rounds `allocated` down, adds up the fractions, and gives them out as
/// whole slots, first to the groups whose `last_remainder_slot` is oldest. Returns which groups, or subtrees,
/// got such a slot. This copies HTCondor's hgq_recover_remainders and hgq_round_robin.
std::vector<bool> allocate_remainders(const GroupTree& tree, std::span<const Quota> quotas,
                                      std::span<const double> demand,
                                      std::span<const std::int64_t> last_remainder_slot,
                                      std::span<double> allocated);

}  // namespace parley::accounting
