#pragma once

#include <span>
#include <string>

#include "accounting/groups/group_figures.hpp"
#include "accounting/ledger/waiting.hpp"

// Each is a table after a blank line, or empty if it would have no rows.
namespace parley::cli {

/// The resources that groups hold or wait for.
[[nodiscard]] std::string resources_text(std::span<const accounting::GroupFigures> groups);
[[nodiscard]] std::string reservations_text(const accounting::Waiting& waiting);

/// A blank line and a table of the caps; empty if there are none.
[[nodiscard]] std::string caps_text(std::span<const accounting::GroupFigures> groups);

}  // namespace parley::cli
