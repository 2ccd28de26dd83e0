#pragma once

#include "negotiator/pool/accounts.hpp"
#include "negotiator/pool/pool_source.hpp"

namespace parley::pool {

/// The script of every cycle: fetch, decide, deliver, store. The report and the accounts get only the matches
/// that were delivered. If a step throws, nothing is stored, even if the matches were delivered by then.
[[nodiscard]] cycle::Report run_cycle(PoolSource& source, Accounts& accounts,
                                      const cycle::CycleSettings& settings);

/// The same script without reasons, report and history, for a caller that runs thousands of cycles.
/// Returns the cycle's warnings.
[[nodiscard]] std::vector<std::string> run_bare_cycle(PoolSource& source, Accounts& accounts,
                                                      const cycle::CycleSettings& settings);

/// What cycle::negotiate() takes besides the settings. The snapshot is the source's.
struct Fetched {
  const cycle::Snapshot& snapshot;
  accounting::Ledger ledger;
};

/// The first step of run_cycle(), for a caller that only asks what a cycle would decide.
[[nodiscard]] Fetched fetch_inputs(PoolSource& source, Accounts& accounts,
                                   const cycle::CycleSettings& settings, Stopwatch& watch);

}  // namespace parley::pool
