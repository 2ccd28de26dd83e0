#pragma once

#include <cstddef>
#include <optional>
#include <span>
#include <string_view>

namespace parley::config {

/// The word with the smallest edit distance from `typed`, if that is at most `max_edits`. An edit adds, drops
/// or changes a letter, or swaps two neighbours. Letter case does not count.
[[nodiscard]] std::optional<std::string_view> nearest_word(std::string_view typed,
                                                           std::span<const std::string_view> words,
                                                           std::size_t max_edits);

}  // namespace parley::config
