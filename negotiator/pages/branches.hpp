#pragma once

#include <span>
#include <vector>

#include "accounting/groups/group_figures.hpp"
#include "accounting/groups/group_tree.hpp"

namespace parley::web {

/// A group with all the groups below it.
struct Branch {
  /// Its `quota` is the whole branch's, and its `place` the earliest of its groups' places.
  accounting::GroupFigures sums;
  accounting::GroupId parent = accounting::kRoot;
  std::vector<accounting::GroupId> children{};  ///< In negotiation order.
  // How many of its groups are so, each by the figures of its own submitters.
  std::size_t starved = 0;
  std::size_t over_quota = 0;
};

/// One for each of the groups, which are in tree order.
[[nodiscard]] std::vector<Branch> branches_of(std::span<const accounting::GroupFigures> groups);
/// Of all its groups. The quota is its whole weight.
[[nodiscard]] accounting::GroupFigures sums_of(const accounting::PartitionFigures& partition);

}  // namespace parley::web
