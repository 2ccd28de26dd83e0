#pragma once

#include <cstdint>

#include "accounting/ledger/cycle_record.hpp"

namespace parley::accounting {

/// Shifts the ledger's times by as much as the system clock was set, so that the step is charged to nobody.
void follow_clock(Ledger& ledger, std::int64_t step);

/// Charges the time up to the cycle, and then records the use, the waiting jobs and the figures that it saw.
void apply_cycle(Ledger& ledger, const CycleRecord& cycle, const GroupTree& tree, const PriorityRules& rules);

}  // namespace parley::accounting
