#include "negotiator/cycle/fair_share/group_visits.hpp"

namespace parley::cycle {

using accounting::kRoot;

GroupVisits::GroupVisits(std::span<const GroupId> order, const UsageTracker& usage, SharingTally& tally)
    : order_{order},
      usage_{usage},
      tally_{tally},
      place_of_(order.size()),
      rests_(order.size()),
      changes_seen_{usage.changes().size()} {
  for (std::size_t place = 0; place < order.size(); ++place) place_of_[order[place]] = place;
  wake_subtree(kRoot);
}

void GroupVisits::begin_pass(double step, bool visits_all) {
  ++pass_;
  next_place_ = 0;
  if (visits_all) wake_subtree(kRoot);
  for (; !alarms_.empty() && alarms_.top().first < step; alarms_.pop()) awake_.insert(alarms_.top().second);
}

std::optional<GroupId> GroupVisits::next() {
  wake_changed();
  const auto found = awake_.lower_bound(next_place_);
  if (found == awake_.end()) return std::nullopt;
  next_place_ = *found + 1;
  const Rest rest = std::exchange(rests_[*found], {});
  const std::size_t missed = rest.pies * (pass_ - rest.since - 1);
  tally_.pies += missed;
  tally_.pie_spins += missed;
  return order_[*found];
}

void GroupVisits::rest(std::size_t pies, double until) {
  const std::size_t place = next_place_ - 1;
  rests_[place] = {pass_, pies};
  awake_.erase(place);
  alarms_.emplace(until, place);
}

void GroupVisits::wake_changed() {
  const accounting::GroupTree& tree = usage_.tree();
  for (const UseChange& change : usage_.changes_since(changes_seen_)) {
    GroupId group = usage_[change.submitter].group;
    awake_.insert(place_of_[group]);
    if (!change.fell || group == kRoot) continue;
    // That makes room under each hard quota above it.
    while (tree[group].parent != kRoot) group = tree[group].parent;
    wake_subtree(group);
  }
}

void GroupVisits::wake_subtree(GroupId group) {
  for (std::vector<GroupId> pending{group}; !pending.empty();) {
    const GroupId each = pending.back();
    pending.pop_back();
    awake_.insert(place_of_[each]);
    const auto& children = usage_.tree()[each].children;
    pending.insert(pending.end(), children.begin(), children.end());
  }
}

}  // namespace parley::cycle
