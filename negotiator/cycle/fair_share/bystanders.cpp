#include "negotiator/cycle/fair_share/bystanders.hpp"

#include <algorithm>
#include <cassert>

namespace parley::cycle {

void Bystanders::enrol(const ActiveQueues& places) {
  members_.clear();
  priorities_.clear();
  shares_.reset();
  for (const ActiveQueue& place : places) {
    const SubmitterId id = place.idle->submitter;
    if (members_[id].places++ == 0) priorities_.push_back(place.submitter->priority);
  }
  assert(std::ranges::is_sorted(priorities_));
}

void Bystanders::add(const ActiveQueue& place) {
  const SubmitterId id = place.idle->submitter;
  Member& member = members_.at(id);
  if (member.aside.empty()) {
    member.standing = PieShares::standing_of(*place.submitter);
    by_standing_.emplace(member.standing, id);
  }
  member.aside.push_back(place);
  if (place.served != 1) due_at_last_sort_.push_back(id);
}

void Bystanders::release(SubmitterId id, ActiveQueues& released) {
  const auto found = members_.find(id);
  if (found == members_.end() || found->second.aside.empty()) return;
  Member& member = found->second;
  by_standing_.erase({member.standing, id});
  released.insert(released.end(), member.aside.begin(), member.aside.end());
  member.aside.clear();
}

ActiveQueues Bystanders::release_changed() {
  ActiveQueues released;
  for (const UseChange& change : usage_.changes_since(changes_seen_)) release(change.submitter, released);
  return released;
}

ActiveQueues Bystanders::release_due(double pie) {
  ActiveQueues released;
  while (!empty() && !(by_standing_.begin()->first > shares().bar_for(pie)))
    release(by_standing_.begin()->second, released);
  return released;
}

ActiveQueues Bystanders::release_all() {
  ActiveQueues released;
  while (!empty()) release(by_standing_.begin()->second, released);
  return released;
}

void Bystanders::note_sort() {
  for (const SubmitterId id : std::exchange(due_at_last_sort_, {})) {
    for (ActiveQueue& place : members_[id].aside) place.served = 1;
  }
}

void Bystanders::note_left(const ActiveQueue& place) {
  const SubmitterId id = place.idle->submitter;
  if (empty() || --members_.at(id).places > 0) return;
  priorities_.erase(std::ranges::lower_bound(priorities_, place.submitter->priority));
  shares_.reset();
}

const PieShares& Bystanders::shares() {
  assert(!empty());
  return shares_ ? *shares_ : shares_.emplace(priorities_);
}

}  // namespace parley::cycle
