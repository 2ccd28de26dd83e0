#pragma once

#include <set>
#include <string>

#include "negotiator/check/inspection.hpp"

namespace parley::check {

using NameSet = std::set<std::string, ascii::ILess>;

/// The names that are set, less those that serve another macro or another daemon.
[[nodiscard]] NameSet names_meant_as_knobs(const config::Configuration& configuration);

/// Reads each knob of the table as its type.
void check_types(Inspection& inspection);
/// Integer division, and concurrency limits.
void check_numbers(Inspection& inspection, const NameSet& meant_as_knobs);
/// Misspelt knobs, and knobs for groups that are not listed.
void check_names(Inspection& inspection, const NameSet& meant_as_knobs);
/// The tree of groups, its quotas and its order.
void check_groups(Inspection& inspection);

}  // namespace parley::check
