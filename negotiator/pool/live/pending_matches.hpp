#pragma once

#include <chrono>
#include <string>
#include <string_view>
#include <vector>

#include "accounting/store/store.hpp"
#include "negotiator/cycle/model/snapshot.hpp"
#include "negotiator/pool/live/advertised.hpp"

namespace parley::pool {

/// What PendingMatch keeps in place of a claim id.
[[nodiscard]] std::string claim_digest(std::string_view claim_id);

/// The matches that were delivered, until the slot ads show what came of them. Those ads lag by seconds, and
/// a cycle that trusted them alone would hand out the same slot, and the same quota, again.
class PendingMatches {
 public:
  /// Nobody can set this clock. A match's own `expires` counts only after a restart.
  using Time = std::chrono::steady_clock::time_point;

  void add(accounting::PendingMatch match, Time expires) { entries_.push_back({std::move(match), expires}); }

  /// The names of the slots whose matches expire by then, with no sign of what came of them.
  [[nodiscard]] std::vector<std::string> slots_overdue(Time now) const;

  /// Forgets what `slots`, which are sorted by name, now show or what has expired. Sets the snapshot's slots,
  /// with no claim on offer where a match is pending, and its pending claims.
  void reconcile(const LiveSlots& slots, Time now, cycle::Snapshot& snapshot);

  /// Takes up what an earlier process stored, for at most `timeout`. Only the first call does anything.
  void restore(const accounting::Store& store, std::chrono::seconds timeout);
  /// Stores these matches together with those `about_to_go`, so that a crash in mid-delivery forgets none.
  /// Throws StoreError.
  void save(accounting::Store& store, std::vector<accounting::PendingMatch> about_to_go);

 private:
  struct Entry {
    accounting::PendingMatch match;
    Time expires;
  };

  std::vector<Entry> entries_;
  bool is_restored_ = false;
  bool store_has_some_ = false;
};

}  // namespace parley::pool
