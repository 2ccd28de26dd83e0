#pragma once

#include <string_view>

#include "negotiator/cycle/model/explanation.hpp"
#include "negotiator/cycle/placement/cycle_parts.hpp"

namespace parley::cycle {

/// The submitter's standing at the end of the cycle. It need not have taken part.
[[nodiscard]] SubmitterExplanation explain_submitter(std::string_view name, CycleParts& parts);

}  // namespace parley::cycle
