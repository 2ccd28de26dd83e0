#pragma once

#include "accounting/ledger/cycle_history.hpp"
#include "negotiator/cycle/report/report.hpp"

namespace parley::cycle {

/// The report's matches and reasons, as the record of the past takes them.
[[nodiscard]] accounting::CycleHistory history_of(const Report& report, const accounting::GroupTree& groups,
                                                  bool lists_every_job);

}  // namespace parley::cycle
