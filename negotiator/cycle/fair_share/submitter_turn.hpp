#pragma once

#include <array>
#include <cstdint>
#include <vector>

#include "negotiator/cycle/fair_share/active_queues.hpp"
#include "negotiator/cycle/placement/placer.hpp"

namespace parley::cycle {

/// What a submitter may take in one turn, in slot weight.
struct TurnLimits {
  double limit = 0;
  double idle_limit = 0;               ///< For slots without an occupant.
  double headroom = 0;                 ///< Below its ceiling.
  bool allow_rank_over_limit = false;  ///< Beyond `limit`, slots that prefer its jobs may still have them.
  GroupId negotiating_group = accounting::kRoot;
};

/// Gives submitters their turns, each of which is what HTCondor calls negotiating with a schedd.
class SubmitterTurns {
 public:
  SubmitterTurns(const CycleSettings& settings, const match::Autoclusters& autoclusters, Placer& placer)
      : settings_{settings},
        autoclusters_{autoclusters},
        placer_{placer},
        failed_in_turn_(autoclusters.variants()) {}

  /// Matches the place's jobs in order, within the limits. Each match's cost comes off `pie`. Returns whether
  /// a larger limit could bring the queue more.
  bool take(const ActiveQueue& place, const TurnLimits& limits, double& pie);

 private:
  class Turn;

  const CycleSettings& settings_;
  const match::Autoclusters& autoclusters_;
  Placer& placer_;
  std::uint64_t turn_ = 0;  ///< The number of the latest, from 1.
  /// By variant, the latest turn in which one of its jobs found no slot. Those that keep room elsewhere count
  /// apart, since they may not preempt.
  std::vector<std::array<std::uint64_t, 2>> failed_in_turn_;
};

}  // namespace parley::cycle
