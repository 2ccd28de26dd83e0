#pragma once

#include <cstddef>
#include <string_view>

#include "classad/evaluation.hpp"
#include "classad/pattern.hpp"

namespace parley::classad {

/// A search that the evaluation pays for. It finds nothing once the evaluation is abandoned.
[[nodiscard]] inline Pattern::Match search(Evaluation& evaluation, const Pattern& pattern,
                                           std::string_view subject, std::size_t start = 0) {
  if (!evaluation.charge(8)) return {};
  const Pattern::Match match = pattern.search(subject, start);
  if (match.gave_up) evaluation.abandon(Limit::backtracking);
  evaluation.charge(match.work);
  return match;
}

}  // namespace parley::classad
