#pragma once

#include "accounting/ledger/ledger.hpp"
#include "negotiator/cycle/model/cycle_settings.hpp"
#include "negotiator/cycle/model/snapshot.hpp"
#include "negotiator/cycle/state/seating.hpp"

namespace parley::cycle {

/// All that a cycle is decided from. It is borrowed, and does not change.
struct CycleInputs {
  PoolView pool;
  const CycleSettings& settings;
  const accounting::Ledger& ledger;
  const PoolPart* part = nullptr;  ///< Null for the whole pool.
};

}  // namespace parley::cycle
