#pragma once

#include <optional>
#include <string>

#include "negotiator/check/inspection.hpp"
#include "negotiator/check/known_ads.hpp"

namespace parley::check {

inline constexpr std::string_view kDropQuotes = "drop the quotes";

/// The names that are set, except those that another macro uses and those that belong to another daemon.
[[nodiscard]] NameSet names_meant_as_knobs(const config::Configuration& configuration);
/// The first macro that the knob's value, read as an expression, names without $().
[[nodiscard]] std::optional<std::string> bare_macro_in(const config::Configuration& knobs,
                                                       std::string_view knob);
/// Whether the knob's value, read as a list, has an item that begins with a quote.
[[nodiscard]] bool has_quoted_item(const config::Configuration& knobs, std::string_view knob);

/// Warns that `name` is no knob, and should be `meant`.
void warn_of_misspelling(Inspection& inspection, const std::string& name, const std::string& meant);

/// Reads each knob of the table as its type.
void check_types(Inspection& inspection);
/// Warns of integer division and of concurrency limits that cannot work.
void check_numbers(Inspection& inspection, const NameSet& meant_as_knobs);
/// Warns of misspelt knobs and of knobs for groups that are not listed.
void check_names(Inspection& inspection, const NameSet& meant_as_knobs);
/// Checks the tree of groups, its quotas and its order.
void check_groups(Inspection& inspection);
/// The same for a partition, in an inspection of the configuration as that sees it.
void check_groups_of(std::string_view partition, Inspection& view);
/// Checks the names of the partitions, and the knobs that they prefix.
void check_partitions(Inspection& inspection, const KnownAds& ads);
/// Warns of caps on unknown resources or below a quota, and of partitions whose expressions take no slot.
void check_against_slots(Inspection& inspection, const KnownAds& ads);
/// Warns of names in expressions that are macros, or that the ads do not have. Without `ads` it warns only of
/// those that are unlikely to be a site's own attributes.
void check_expressions(Inspection& inspection, const KnownAds& ads);
/// Warns of expressions, lists and paths in quotes. It replaces the earlier warnings about such a knob.
void check_quotes(Inspection& inspection, const NameSet& meant_as_knobs);
/// Warns of each $(NAME) in a knob that is not defined.
void check_references(Inspection& inspection, const NameSet& meant_as_knobs);
/// Checks the program and the options with which condor_master starts each negotiator.
void check_launch(Inspection& inspection);
/// Warns if a manager that takes over would not get the priorities.
void check_failover(Inspection& inspection);

}  // namespace parley::check
