#pragma once

#include <span>
#include <vector>

#include "accounting/groups/quotas.hpp"

namespace parley::accounting {

/// Demand that no allocation covers yet.
struct Unmet {
  double own = 0;
  double subtree = 0;  ///< With that of the children that accept surplus, and so on down.
};

/// One who competes for what a group shares out: a child for its subtree, or the group for itself.
struct Claimant {
  GroupId id = kRoot;
  double want = 0;
  double weight = 0;
  double part = 0;

  void receive(double amount) {
    part += amount;
    want -= amount;
  }
};

/// Those who want something at that group: its children that accept surplus, then the group.
/// Sums run in this order, which settles their last bit.
[[nodiscard]] inline std::vector<Claimant> claimants_at(GroupId id, const GroupTree& tree,
                                                        std::span<const Quota> quotas,
                                                        std::span<const Unmet> unmet) {
  std::vector<Claimant> claimants;
  for (const GroupId child : tree[id].children) {
    if (tree[child].accepts_surplus && unmet[child].subtree > 0) {
      claimants.push_back({.id = child, .want = unmet[child].subtree, .weight = quotas[child].subtree});
    }
  }
  if (unmet[id].own > 0) claimants.push_back({.id = id, .want = unmet[id].own, .weight = quotas[id].own});
  return claimants;
}

}  // namespace parley::accounting
