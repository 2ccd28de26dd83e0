#include "accounting/groups/quotas.hpp"

#include <algorithm>
#include <cassert>

#include "accounting/groups/conservation.hpp"

namespace parley::accounting {
namespace {

/// Sets the children's subtree quotas, and returns their sum.
double divide_among_children(const GroupTree& tree, GroupId id, bool oversubscribe,
                             std::vector<Quota>& quotas) {
  double static_sum = 0;
  double dynamic_sum = 0;
  for (const GroupId child : tree[id].children) {
    (tree[child].is_static ? static_sum : dynamic_sum) += tree[child].setting;
  }
  const double received = quotas[id].subtree;
  const double static_total = oversubscribe ? static_sum : std::min(static_sum, received);
  const double static_scale = static_sum > 0 ? static_total / static_sum : 0;
  const double dynamic_scale = std::max(0.0, received - static_total) / std::max(dynamic_sum, 1.0);

  double given = 0;
  for (const GroupId child : tree[id].children) {
    quotas[child].subtree = tree[child].setting * (tree[child].is_static ? static_scale : dynamic_scale);
    given += quotas[child].subtree;
  }
  return given;
}

[[maybe_unused]] bool add_up_to_the_pool(std::span<const Quota> quotas) {
  const double pool = quotas[kRoot].subtree;
  double sum = 0;
  for (const Quota& quota : quotas) sum += quota.own;
  return !is_ordinary_amount(pool) || equal_but_for_rounding(sum, pool);
}

}  // namespace

std::vector<Quota> assign_quotas(const GroupTree& tree, double pool, bool oversubscribe) {
  std::vector<Quota> quotas(tree.size());
  quotas[kRoot].subtree = std::max(0.0, pool);
  for (GroupId id = kRoot; id < tree.size(); ++id) {
    const double received = quotas[id].subtree;
    if (received <= 0) continue;
    const double given = divide_among_children(tree, id, oversubscribe, quotas);
    // As in HTCondor, with oversubscription a group keeps all that it received, whatever its children got.
    quotas[id].own = oversubscribe && id != kRoot ? received : std::max(0.0, received - given);
  }
  assert(oversubscribe || add_up_to_the_pool(quotas));
  return quotas;
}

}  // namespace parley::accounting
