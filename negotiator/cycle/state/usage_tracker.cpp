#include "negotiator/cycle/state/usage_tracker.hpp"

namespace parley::cycle {

UsageTracker::UsageTracker(const CycleSettings& settings, const accounting::Ledger& ledger,
                           const PoolResources& resources, UsageTracker* whole)
    : settings_{settings},
      ledger_{ledger},
      whole_{whole},
      nothing_{resources.nothing()},
      groups_(settings.groups.size()) {
  for (GroupLoads& group : groups_) group.own = group.subtree = group.reserved = {.amounts = nothing_};
}

SubmitterId UsageTracker::id_of(std::string_view name) {
  if (const auto found = ids_.find(name); found != ids_.end()) return found->second;
  const accounting::Account account = account_of(ledger_, name, settings_.groups, settings_.priorities);
  submitters_.push_back(
      {.name = std::string{name},
       .group = settings_.groups.group_of(name),
       .priority = std::max(account.real_priority, accounting::kMinPriority) * account.factor,
       .ceiling = account.ceiling,
       .floor = account.floor,
       .factor = account.factor,
       .shown_amounts = nothing_,
       .held = nothing_});
  if (whole_ != nullptr) {
    Submitter& entered = submitters_.back();
    entered.id_in_pool = whole_->id_of(name);
    entered.in_pool = &(*whole_)[entered.id_in_pool];
  }
  any_floor_ |= account.floor > 0;
  return ids_[submitters_.back().name] = static_cast<SubmitterId>(submitters_.size() - 1);
}

void UsageTracker::add_claimed_slot(SubmitterId id, const Load& load, std::uint32_t copies) {
  Submitter& submitter = submitters_[id];
  add(submitter.shown_amounts, load.amounts, copies);
  submitter.shown.slots += copies;
  submitter.shown.weight += load.weight * copies;
  groups_[submitter.group].shown += load.weight * copies;
  add_held(id, load, load, copies);
}

void UsageTracker::add_use(SubmitterId id, const Load& load, double times) {
  changes_.push_back({id, load.weight * times < 0});
  add_held(id, load, load, times);
}

void UsageTracker::add_reservation(SubmitterId id, const Load& to_submitter, const Load& to_group,
                                   double times) {
  Submitter& submitter = submitters_[id];
  submitter.reserved += to_submitter.weight * times;
  groups_[submitter.group].reserved.add(to_group, times);
  for (GroupId group = submitter.group;; group = settings_.groups[group].parent) {
    groups_[group].subtree_reserved += to_group.weight * times;
    if (group == accounting::kRoot) break;
  }
  changes_.push_back({id, to_submitter.weight * times < 0 || to_group.weight * times < 0});
  add_held(id, to_submitter, to_group, times);
}

void UsageTracker::note(SubmitterId id, const Unclaimed& weight) {
  Submitter& submitter = submitters_[id];
  submitter.unclaimed.add(weight);
  groups_[submitter.group].unclaimed.add(weight);
  for (GroupId group = submitter.group;; group = settings_.groups[group].parent) {
    groups_[group].subtree_unclaimed.add(weight);
    if (group == accounting::kRoot) break;
  }
}

void UsageTracker::add_held(SubmitterId id, const Load& to_submitter, const Load& to_group, double times) {
  Submitter& submitter = submitters_[id];
  submitter.use += to_submitter.weight * times;
  add(submitter.held, to_submitter.amounts, times);
  groups_[submitter.group].own.add(to_group, times);
  for (GroupId group = submitter.group;; group = settings_.groups[group].parent) {
    groups_[group].subtree.add(to_group, times);
    if (group == accounting::kRoot) break;
  }
}

double UsageTracker::of_submitter(std::string_view name) const {
  const auto found = ids_.find(name);
  return found != ids_.end() ? submitters_[found->second].use : 0;
}

double UsageTracker::of_submitters_group(std::string_view name) const {
  const auto found = ids_.find(name);
  return group_use(found != ids_.end() ? submitters_[found->second].group : settings_.groups.group_of(name));
}

}  // namespace parley::cycle
