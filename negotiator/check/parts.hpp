#pragma once

#include <optional>
#include <string>

#include "negotiator/check/inspection.hpp"
#include "negotiator/check/known_ads.hpp"

namespace parley::check {

/// The names that are set, except those that another macro uses and those that belong to another daemon.
[[nodiscard]] NameSet names_meant_as_knobs(const config::Configuration& configuration);
/// The first macro that the knob's value, read as an expression, names without $().
[[nodiscard]] std::optional<std::string> bare_macro_in(const config::Configuration& knobs,
                                                       std::string_view knob);

/// Reads each knob of the table as its type.
void check_types(Inspection& inspection);
/// Warns of integer division and of concurrency limits that cannot work.
void check_numbers(Inspection& inspection, const NameSet& meant_as_knobs);
/// Warns of misspelt knobs and of knobs for groups that are not listed.
void check_names(Inspection& inspection, const NameSet& meant_as_knobs);
/// Checks the tree of groups, its quotas and its order.
void check_groups(Inspection& inspection);
/// Warns of names in expressions that are macros, or that the ads do not have. Without `ads` it warns only of
/// those that are unlikely to be a site's own attributes.
void check_expressions(Inspection& inspection, const KnownAds& ads);
/// Warns if a manager that takes over would not get the priorities.
void check_failover(Inspection& inspection);

}  // namespace parley::check
