#pragma once

#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "negotiator/cli/command.hpp"

namespace parley::cli {

[[nodiscard]] std::vector<Option> options_with_help(const Command& command);

/// The text of `parley --help`.
[[nodiscard]] std::string overview(std::span<const Command> commands);
/// The text of `parley COMMAND --help`.
[[nodiscard]] std::string help(const Command& command);

/// The word that the user most likely meant by `typed`, if any is close.
[[nodiscard]] std::optional<std::string_view> nearest_word(std::string_view typed,
                                                           std::span<const std::string_view> words);

}  // namespace parley::cli
