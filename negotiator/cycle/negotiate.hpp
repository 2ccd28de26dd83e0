#pragma once

#include <string_view>

#include "negotiator/cycle/model/cycle_settings.hpp"
#include "negotiator/cycle/model/plan.hpp"
#include "negotiator/cycle/model/snapshot.hpp"
#include "negotiator/match/matcher.hpp"

namespace parley::cycle {

struct CycleState;

/// Watches a cycle, to time it or to explain it.
class Observer {
 public:
  virtual ~Observer() = default;
  /// `name` is a literal.
  virtual void phase_ended(std::string_view /*name*/) {}
  /// The plan is complete, and the slots are as it leaves them.
  virtual void decided(CycleState& /*cycle*/) {}
};

/// Decides one cycle. It reads no clock, file or socket: equal inputs give an equal plan. The ledger's
/// priorities must have been aged to `pool.now`. Throws InputError if an ad's text, read only now, is bad.
[[nodiscard]] Plan negotiate(const Snapshot& pool, const CycleSettings& settings,
                             const accounting::Ledger& ledger,
                             match::MatcherFactory make_matcher = match::make_indexed_matcher,
                             Observer* observer = nullptr);

}  // namespace parley::cycle
