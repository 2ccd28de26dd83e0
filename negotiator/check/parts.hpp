#pragma once

#include <set>
#include <string>

#include "negotiator/check/inspection.hpp"

namespace parley::check {

using NameSet = std::set<std::string, ascii::ILess>;

/// The names that are set, except those that another macro uses and those that belong to another daemon.
[[nodiscard]] NameSet names_meant_as_knobs(const config::Configuration& configuration);

/// Reads each knob of the table as its type.
void check_types(Inspection& inspection);
/// Warns of integer division and of concurrency limits that cannot work.
void check_numbers(Inspection& inspection, const NameSet& meant_as_knobs);
/// Warns of misspelt knobs and of knobs for groups that are not listed.
void check_names(Inspection& inspection, const NameSet& meant_as_knobs);
/// Checks the tree of groups, its quotas and its order.
void check_groups(Inspection& inspection);

}  // namespace parley::check
