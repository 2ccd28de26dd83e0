#pragma once

#include <optional>
#include <vector>

#include "negotiator/cycle/model/outcome.hpp"
#include "negotiator/cycle/placement/cycle_parts.hpp"

namespace parley::cycle {

/// Works out the outcome by charging the delivered matches anew, so that the others leave no trace.
///
/// `reasons` is nothing if they were skipped. `usage` is as it was before the cycle's first match or
/// reservation, and `groups` are the GroupAllocator's figures.
[[nodiscard]] Outcome conclude(Plan plan, const Delivered& delivered,
                               std::optional<std::vector<Rejection>> reasons, CycleParts& parts,
                               UsageTracker usage, std::vector<accounting::GroupFigures> groups);

/// The same for one partition, but only the figures of the groups and the submitters, and the holdings.
[[nodiscard]] Outcome tally_partition(std::vector<Match> delivered, CycleParts& parts, UsageTracker usage,
                                      std::vector<accounting::GroupFigures> groups);

}  // namespace parley::cycle
