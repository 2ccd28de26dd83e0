#pragma once

#include <span>
#include <vector>

#include "accounting/groups/quotas.hpp"

namespace parley::accounting {

/// Demand that no allocation covers yet.
struct UnmetDemand {
  double own = 0;
  double subtree = 0;  ///< `own`, plus `subtree` of each child that accepts surplus.
};

/// Competes for the surplus at a group: either a child, for its whole subtree, or the group itself.
struct Recipient {
  GroupId id = kRoot;
  double want = 0;
  double weight = 0;  ///< Its quota. Surplus is shared in proportion to it.
  double received = 0;

  void receive(double amount) {
    received += amount;
    want -= amount;
  }
};

/// The recipients with unmet demand at that group: its children that accept surplus, then the group itself.
/// This is HTCondor's order. Sums run in it, so another order could change their last bit, and with it a
/// match.
[[nodiscard]] inline std::vector<Recipient> recipients_at(GroupId id, const GroupTree& tree,
                                                          std::span<const Quota> quotas,
                                                          std::span<const UnmetDemand> unmet) {
  std::vector<Recipient> recipients;
  for (const GroupId child : tree[id].children) {
    if (tree[child].accepts_surplus && unmet[child].subtree > 0) {
      recipients.push_back({.id = child, .want = unmet[child].subtree, .weight = quotas[child].subtree});
    }
  }
  if (unmet[id].own > 0) recipients.push_back({.id = id, .want = unmet[id].own, .weight = quotas[id].own});
  return recipients;
}

}  // namespace parley::accounting
