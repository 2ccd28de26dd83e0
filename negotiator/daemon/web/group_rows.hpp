#pragma once

#include <span>

#include "accounting/groups/group_figures.hpp"
#include "negotiator/html/html.hpp"

namespace parley::web {

/// A branch shows the sums of its groups. Siblings are in negotiation order.
[[nodiscard]] Html group_tree(std::span<const accounting::GroupFigures> groups);
/// Every group by itself, in negotiation order.
[[nodiscard]] Html group_list(std::span<const accounting::GroupFigures> groups);

}  // namespace parley::web
