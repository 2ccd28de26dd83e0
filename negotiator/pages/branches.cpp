#include "negotiator/pages/branches.hpp"

#include <algorithm>
#include <map>
#include <string_view>

namespace parley::web {

std::vector<Branch> branches_of(std::span<const accounting::GroupFigures> groups) {
  using accounting::GroupId;
  std::vector<Branch> branches;
  std::map<std::string_view, GroupId> ids;
  for (const accounting::GroupFigures& group : groups) {
    const GroupId parent = ids[group.parent];
    ids[group.name] = static_cast<GroupId>(branches.size());
    // The quotas are not summed, because with oversubscription they can exceed the branch's.
    branches.push_back(
        {.sums = {.name = group.name,
                  .quota = group.subtree_quota,
                  .requested = group.requested,
                  // Under autoregroup the root is allocated the whole pool once more.
                  .allocated =
                      group.parent.empty() ? std::min(group.allocated, group.requested) : group.allocated,
                  .place = group.place,
                  .in_use = group.in_use,
                  .matches = group.matches},
         .parent = parent,
         .starved = group.starved() ? 1U : 0U,
         .over_quota = group.is_over_quota() ? 1U : 0U});
  }
  for (auto id = static_cast<GroupId>(branches.size()); id-- > accounting::kRoot;) {
    Branch& branch = branches[id];
    std::ranges::sort(branch.children, {}, [&](GroupId child) { return branches[child].sums.place; });
    if (id == accounting::kRoot) break;
    Branch& parent = branches[branch.parent];
    parent.children.push_back(id);
    parent.sums.requested += branch.sums.requested;
    parent.sums.allocated += branch.sums.allocated;
    parent.sums.in_use += branch.sums.in_use;
    parent.sums.matches += branch.sums.matches;
    parent.sums.place = std::min(parent.sums.place, branch.sums.place);
    parent.starved += branch.starved;
    parent.over_quota += branch.over_quota;
  }
  return branches;
}

accounting::GroupFigures sums_of(const accounting::PartitionFigures& partition) {
  return partition.groups.empty() ? accounting::GroupFigures{} : branches_of(partition.groups).front().sums;
}

}  // namespace parley::web
