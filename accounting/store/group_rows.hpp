#pragma once

#include <string_view>
#include <tuple>

// The columns of a group's figures, and beside them the fields that they hold.
namespace parley::accounting {

inline constexpr std::string_view kGroupColumns =
    "name, parent, setting, is_static, accepts_surplus, autoregroup, quota, subtree_quota, requested, "
    "allocated, sort_key, place, claimed, in_use, matches, dealt_to";
auto group_fields(auto& g) {
  return std::tie(g.name, g.parent, g.setting, g.is_static, g.accepts_surplus, g.autoregroup, g.quota,
                  g.subtree_quota, g.requested, g.allocated, g.sort_key, g.place, g.claimed, g.in_use,
                  g.matches, g.got_remainder_slot);
}

}  // namespace parley::accounting
