#pragma once

#include <cstdint>

#include "accounting/ledger/cycle_record.hpp"

namespace parley::accounting {

/// Moves the ledger's times along with a clock that was set, so that the step is charged to nobody.
void follow_clock(Ledger& ledger, std::int64_t step);

/// Charges the time up to the cycle, and takes up what the cycle saw and left.
void enter(Ledger& ledger, const CycleRecord& cycle, const GroupTree& tree, const PriorityRules& rules);

}  // namespace parley::accounting
