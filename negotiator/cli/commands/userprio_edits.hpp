#pragma once

#include <filesystem>
#include <string>
#include <variant>
#include <vector>

#include "accounting/ledger/account_edits.hpp"
#include "negotiator/cli/command.hpp"

// The changes that `parley userprio` makes.
namespace parley::cli {

using Edit = std::variant<accounting::AccountEdit, accounting::LeaseEdit>;

[[nodiscard]] std::vector<Option> with_edit_options(std::vector<Option> others);
/// Throws UsageError.
[[nodiscard]] std::vector<Edit> requested_edits(const Arguments& arguments);
/// Stores all of them or none. Returns a line about each.
std::string store_edits(const std::filesystem::path& database, std::span<const Edit> edits);

}  // namespace parley::cli
