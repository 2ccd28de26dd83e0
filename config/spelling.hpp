#pragma once

#include <cstddef>
#include <optional>
#include <span>
#include <string_view>

namespace parley::config {

/// The word that the fewest slips turn into `typed`, if at most `most_slips` do. A slip adds, drops or
/// changes a letter, or swaps two. Letter case does not count.
[[nodiscard]] std::optional<std::string_view> nearest_word(std::string_view typed,
                                                           std::span<const std::string_view> words,
                                                           std::size_t most_slips);

}  // namespace parley::config
