#pragma once

#include <span>
#include <string>

#include "accounting/groups/group_figures.hpp"

namespace parley::cli {

/// A table with each group under its parent. `groups` is in tree order.
[[nodiscard]] std::string group_tree_text(std::span<const accounting::GroupFigures> groups);

/// The same for each partition, under a heading, without the groups that have nothing to do there.
[[nodiscard]] std::string partitions_text(std::span<const accounting::PartitionFigures> partitions);

}  // namespace parley::cli
