#pragma once

#include <span>

#include "accounting/ledger/priority_overrides.hpp"
#include "negotiator/cycle/report/report.hpp"
#include "negotiator/pool/stopwatch.hpp"

namespace parley::pool {

/// Where a cycle's slots and jobs come from, and where its matches go. run_cycle() calls each method once, in
/// this order.
class PoolSource {
 public:
  virtual ~PoolSource() = default;

  /// The pool as it is now. The snapshot belongs to this object, and lasts until the next call.
  [[nodiscard]] virtual const cycle::Snapshot& fetch(const cycle::CycleSettings& settings,
                                                     Stopwatch& watch) = 0;

  /// Priorities that came with the pool, and replace the stored ones.
  [[nodiscard]] virtual std::span<const accounting::PriorityOverride> overrides() const { return {}; }

  /// Hands the matches to their schedds, and says which of them got there.
  [[nodiscard]] virtual cycle::Delivered deliver(const cycle::Plan& plan, Stopwatch& watch) = 0;

  /// Passes the reasons on to the schedds.
  virtual void tell_reasons(std::span<const cycle::Rejection> /*reasons*/, Stopwatch& /*watch*/) {}

  /// Adds what only the source knows, such as its warnings.
  virtual void add_to(cycle::Report& report, const cycle::Outcome& outcome) = 0;
};

}  // namespace parley::pool
