#pragma once

#include <string>
#include <vector>

#include "accounting/groups/group_tree.hpp"

namespace parley::cycle {

inline constexpr std::string_view kCapKnobPrefix = "PARLEY_GROUP_MAX_";

/// The most that a group and its subgroups may hold of one resource, in the ads' units.
struct Cap {
  accounting::GroupId group;
  std::string resource;  ///< As it was written.
  double max;
};

/// By group, in tree order. Throws InputError. Warns of a cap for a group that does not exist.
[[nodiscard]] std::vector<Cap> read_caps(const config::Configuration& configuration,
                                         const accounting::GroupTree& groups,
                                         std::vector<Diagnostic>& warnings);

}  // namespace parley::cycle
