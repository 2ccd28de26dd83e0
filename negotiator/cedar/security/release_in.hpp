#pragma once

#include <string_view>

#include "config/release.hpp"
#include "negotiator/cedar/net/text.hpp"

namespace parley::cedar {

using config::Release;

/// Reads `23.9.6` or `$CondorVersion: 23.9.6 ...`. Any other text gives 0.0.0.
[[nodiscard]] inline Release release_in(std::string_view text) {
  const auto words = ascii::items(text.starts_with('$') ? cut(text, ' ').second : text, " .");
  if (words.size() < 3) return {};
  const auto number = [&](std::size_t at) { return to_number<int>(words[at]).value_or(0); };
  return {number(0), number(1), number(2)};
}

}  // namespace parley::cedar
