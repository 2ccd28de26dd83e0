#pragma once

#include <span>
#include <vector>

#include "accounting/groups/group_tree.hpp"

namespace parley::accounting {

struct Quota {
  double own = 0;      ///< For the group's own submitters.
  double subtree = 0;  ///< For the group with all its subgroups.
};

/// Divides a pool of that weight down the tree, with the arithmetic of HTCondor's hgq_assign_quotas. The
/// result is indexed by GroupId. Unless `oversubscribe` is set, the groups' own quotas add up to the pool.
[[nodiscard]] std::vector<Quota> assign_quotas(const GroupTree& tree, double pool, bool oversubscribe);

/// The quota that policy expressions see. Under autoregroup the root's is the whole pool.
[[nodiscard]] inline double own_quota(const GroupTree& tree, std::span<const Quota> quotas, GroupId group) {
  return group == kRoot && tree.any_autoregroup() ? quotas[kRoot].subtree : quotas[group].own;
}

}  // namespace parley::accounting
