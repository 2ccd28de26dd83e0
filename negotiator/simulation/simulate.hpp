#pragma once

#include <atomic>
#include <set>
#include <span>
#include <string>
#include <vector>

#include "accounting/ledger/priority_overrides.hpp"
#include "negotiator/simulation/machines.hpp"
#include "negotiator/simulation/model.hpp"
#include "negotiator/simulation/remarks.hpp"

namespace parley::simulation {

/// What came of a workload under one model.
struct Run {
  std::vector<Stay> stays;     ///< In the order of their starts.
  std::vector<double> quotas;  ///< By GroupId, without those of subgroups.
  std::size_t cycles = 0;
  std::size_t matched_starts = 0;
  Remarks unfinished;
  std::set<std::string> warnings;  ///< The first few of the cycles'.
};

/// Replays the workload, from an empty pool. Every submitter starts without past use, and with the factor,
/// ceiling and floor that `accounts` give it. Equal inputs give an equal result.
///
/// `jobs_done` grows meanwhile, for another thread to show. Throws InputError for a bad expression.
[[nodiscard]] Run simulate(const Machines& machines, const Workload& workload, const Model& model,
                           std::span<const accounting::PriorityOverride> accounts,
                           std::atomic<std::size_t>& jobs_done);

}  // namespace parley::simulation
