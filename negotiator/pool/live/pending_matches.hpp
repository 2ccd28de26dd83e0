#pragma once

#include <chrono>
#include <span>
#include <string>
#include <vector>

#include "negotiator/cycle/model/snapshot.hpp"
#include "negotiator/pool/live/advertised.hpp"

namespace parley::pool {

/// The matches that were delivered, until the slot ads show what came of them. Those ads lag by seconds, and
/// a cycle that trusted them alone would hand out the same slot, and the same quota, again.
class PendingMatches {
 public:
  using Time = std::chrono::steady_clock::time_point;

  struct Match {
    std::string slot;
    std::string claim_id;  ///< A secret.
    cycle::PendingClaim claim;
    bool same_holder = false;  ///< The submitter held the slot already, so seeing it there proves nothing.
    Time expires{};
  };
  void add(Match match) { matches_.push_back(std::move(match)); }

  /// Forgets what `slots`, which are sorted by name, now show or what has expired. Sets the snapshot's slots,
  /// with no claim on offer where a match is pending, and its pending claims.
  void reconcile(const LiveSlots& slots, Time now, cycle::Snapshot& snapshot);

 private:
  std::vector<Match> matches_;
};

}  // namespace parley::pool
