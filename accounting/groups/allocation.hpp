#pragma once

#include <cstdint>
#include <span>
#include <vector>

#include "accounting/groups/quotas.hpp"

// All vectors and spans are indexed by GroupId.
namespace parley::accounting {

/// One round's allocations: each group's demand up to its quota, and its part of the surplus.
[[nodiscard]] std::vector<double> allocate(const GroupTree& tree, std::span<const Quota> quotas,
                                           std::span<const double> demand);

/// For pools without slot weights: rounds `allocated` down and deals the fractions out as whole slots,
/// first to those who have waited longest. Returns which groups were dealt to.
std::vector<bool> deal_whole_slots(const GroupTree& tree, std::span<const Quota> quotas,
                                   std::span<const double> demand, std::span<const std::int64_t> last_dealt,
                                   std::span<double> allocated);

}  // namespace parley::accounting
