#pragma once

#include <optional>
#include <set>
#include <span>
#include <utility>
#include <vector>

#include <boost/unordered/unordered_flat_map.hpp>

#include "negotiator/cycle/fair_share/active_queues.hpp"
#include "negotiator/cycle/fair_share/pie_shares.hpp"
#include "negotiator/cycle/state/usage_tracker.hpp"

namespace parley::cycle {

/// Places that stand aside from the pie of autoregroup, because their submitters have their shares.
///
/// Under GROUP_QUOTA_ROUND_ROBIN_RATE that pie is divided among all submitters in every pass, and few of them
/// are due anything. The others add zero to the pie and can take nothing, so a spin without them does the
/// same. They still count for the shares, and come back when their use changes or their share may pass it.
class Bystanders {
 public:
  explicit Bystanders(const UsageTracker& usage) : usage_{usage}, changes_seen_{usage.changes().size()} {}

  [[nodiscard]] bool empty() const { return by_standing_.empty(); }

  /// Takes out of `places` those for which `stands_aside` holds. They must be in the order of turns.
  template <typename Predicate>
  void take_from(ActiveQueues& places, Predicate stands_aside) {
    if (empty()) enrol(places);
    std::erase_if(places, [&](const ActiveQueue& place) {
      if (!stands_aside(place)) return false;
      add(place);
      return true;
    });
  }

  /// Those whose submitters' use has changed since the last call.
  [[nodiscard]] ActiveQueues release_changed();
  /// All that may be due a part of a pie of that size.
  [[nodiscard]] ActiveQueues release_due(double pie);
  [[nodiscard]] ActiveQueues release_all();

  /// The others have been sorted again. That would have found all here fully served.
  void note_sort();
  /// A place that took turns can use no more.
  void note_left(const ActiveQueue& place);
  /// Of the submitters here and those that take turns. Only for use while some are here.
  [[nodiscard]] const PieShares& shares();

 private:
  struct Member {
    std::size_t places = 0;  ///< Here, or taking turns.
    ActiveQueues aside{};
    double standing = 0;  ///< When it came here.
  };

  void enrol(const ActiveQueues& places);
  void add(const ActiveQueue& place);
  void release(SubmitterId id, ActiveQueues& released);

  const UsageTracker& usage_;
  std::size_t changes_seen_;
  boost::unordered_flat_map<SubmitterId, Member> members_;
  std::set<std::pair<double, SubmitterId>> by_standing_;
  std::vector<double> priorities_;  ///< Of the members, the best first.
  std::vector<SubmitterId> due_at_last_sort_;
  std::optional<PieShares> shares_;
};

}  // namespace parley::cycle
