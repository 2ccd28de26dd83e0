#pragma once

#include <nlohmann/json_fwd.hpp>
#include <span>
#include <string>
#include <string_view>

#include "accounting/groups/group_figures.hpp"

namespace parley::cycle {

/// Sets "groups" and "order". Bytes that are not UTF-8 become U+FFFD, and infinities the largest finite
/// numbers.
void add_groups(nlohmann::ordered_json& report, std::span<const accounting::GroupFigures> groups);

/// Sets "partitions". Each has its own "groups" and "order".
void add_partitions(nlohmann::ordered_json& report, std::span<const accounting::PartitionFigures> partitions);

}  // namespace parley::cycle
