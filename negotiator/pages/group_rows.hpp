#pragma once

#include <span>

#include "negotiator/pages/visit.hpp"

namespace parley::web {

/// The groups below `top`, as the request asks for them. A tree's branches show the sums of their groups, and
/// siblings are in negotiation order. The parameter `fold` names the branches that are opened or closed. With
/// `groups=list`, `filter` or `only`, each group stands by itself.
[[nodiscard]] Html group_table(const Visit& visit, accounting::GroupId top);

/// The groups that take part in it, each by itself.
[[nodiscard]] Html partition_table(const Visit& visit, const accounting::PartitionFigures& partition);

/// A table's cell with the use, the allocation and the quota, on a scale of its own.
[[nodiscard]] Html quota_bar(const accounting::GroupFigures& group);
/// The tags "starved" and "over quota" of a group's own submitters.
[[nodiscard]] Html tags_of(const accounting::GroupFigures& group);
/// What the columns and the tags mean.
[[nodiscard]] Html group_meanings();

}  // namespace parley::web
