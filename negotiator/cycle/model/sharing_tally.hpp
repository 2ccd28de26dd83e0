#pragma once

#include <cstddef>
#include <set>
#include <string>

namespace parley::cycle {

/// How much work the fair share did. A policy that has no rounds or pies leaves it all empty.
struct SharingTally {
  /// Rounds of allocation to the groups, as SlotShareIter is meant to count. 0 in a pool without groups.
  std::size_t rounds = 0;
  /// Pies: how often a group's limit, or the pool, was divided among submitters. Floors have pies of their
  /// own.
  std::size_t pies = 0;
  std::size_t pie_spins = 0;  ///< PieSpins, over all pies.
  /// SubmittersShareLimit: those that a turn, or the lack of one, left at the limit of their share.
  std::set<std::string> submitters_at_share_limit{};
};

}  // namespace parley::cycle
