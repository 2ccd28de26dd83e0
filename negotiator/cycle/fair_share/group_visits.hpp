#pragma once

#include <cstddef>
#include <functional>
#include <optional>
#include <queue>
#include <set>
#include <span>
#include <utility>
#include <vector>

#include "negotiator/cycle/model/sharing_tally.hpp"
#include "negotiator/cycle/state/usage_tracker.hpp"

namespace parley::cycle {

/// Says which groups each pass of one round must visit.
///
/// Under GROUP_QUOTA_ROUND_ROBIN_RATE there are many passes, and each raises the limits of few groups. A
/// visit that did nothing would do nothing again, so the group rests until its limit may have risen or its
/// use has changed. The tally gets the pies that it would have had meanwhile.
class GroupVisits {
 public:
  GroupVisits(std::span<const GroupId> order, const UsageTracker& usage, SharingTally& tally);

  /// `step` is how far the pass raises the limits.
  void begin_pass(double step, bool visits_all);
  /// The pass's next group, in the round's order.
  [[nodiscard]] std::optional<GroupId> next();
  /// The group that next() gave did nothing with its pies, each of one spin. No step up to `until` raises its
  /// limit.
  void rest(std::size_t pies, double until);

 private:
  struct Rest {
    std::size_t since = 0;  ///< The pass.
    std::size_t pies = 0;
  };
  using Alarm = std::pair<double, std::size_t>;

  void wake_changed();
  void wake_subtree(GroupId group);

  // Groups are known here by their places in this.
  std::span<const GroupId> order_;
  const UsageTracker& usage_;
  SharingTally& tally_;
  std::vector<std::size_t> place_of_;  ///< By GroupId.
  std::vector<Rest> rests_;
  std::set<std::size_t> awake_;
  std::priority_queue<Alarm, std::vector<Alarm>, std::greater<>> alarms_;
  std::size_t changes_seen_;
  std::size_t pass_ = 0;
  std::size_t next_place_ = 0;
};

}  // namespace parley::cycle
