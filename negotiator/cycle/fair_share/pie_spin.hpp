#pragma once

#include <vector>

#include "negotiator/cycle/placement/cycle_parts.hpp"

namespace parley::cycle {

/// The backlogs that a group still negotiates for.
using Roster = std::vector<IdleQueue*>;

struct DivisionTerms {
  GroupId group = accounting::kRoot;
  double limit = 0;
  /// Whether the group's use counts against `limit`. It does not for a pool without groups, or when the root
  /// offers what is left to the groups that regroup.
  bool counts_group_use = true;
};

/// Shares the limit among the roster's submitters, inversely to their priorities, and lets each take its
/// share. Those that can use no more leave the roster.
void divide(CycleState& cycle, Roster& roster, const DivisionTerms& terms);

}  // namespace parley::cycle
