#pragma once

#include "negotiator/cycle/placement/cycle_parts.hpp"

namespace parley::cycle {

/// What a submitter may take in one turn, in slot weight.
struct TurnLimits {
  double limit = 0;
  double idle_limit = 0;  ///< For slots without an occupant.
  double headroom = 0;    ///< Below its ceiling.
  bool lenient = false;   ///< Beyond `limit`, slots that prefer its jobs may still have them.
  GroupId negotiating_group = accounting::kRoot;
};

struct TurnResult {
  bool wants_more = false;  ///< A larger limit could bring it more.
};

/// Matches the backlog's jobs in order, within the limits. Each match's cost comes off `pie`.
TurnResult take_turn(CycleState& cycle, IdleQueue& backlog, const TurnLimits& limits, double& pie);

}  // namespace parley::cycle
