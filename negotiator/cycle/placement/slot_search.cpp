#include "negotiator/cycle/placement/slot_search.hpp"

#include <algorithm>

namespace parley::cycle {

using match::MatchKind;

SlotSearch::SlotSearch(CurrentJob& job, const SearchTerms& terms, const SubmitterLimits& limits,
                       std::span<const std::unique_ptr<SlotRule>> rules, const MatchableSlots& slots,
                       const PolicyNeeds& needs)
    : job_{job},
      terms_{terms},
      limits_{limits},
      slots_{slots},
      schedd_{slots.audiences().stand_in_for(terms.schedd.value_or(job.queue.queue->asker()))},
      checks_room_{terms.by_request || needs_room_for(job.ad(), needs)} {
  for (const std::unique_ptr<SlotRule>& rule : rules) {
    if (rule->applies_to(job)) rules_.push_back(rule.get());
  }
}

// A slot that another grant has is the last resort, but it comes before preempting anybody.
void SlotSearch::ask(match::Matcher& matcher) {
  const bool shares_claims = job_.takes_grants() && slots_.carves_by_grant();
  ask(matcher, shares_claims ? std::optional{job_.grantee()} : std::nullopt);
  if (!shares_claims || (found.best && found.best->victims.empty())) return;
  std::optional<Placement> open = std::exchange(found.best, std::nullopt);
  ask(matcher, std::nullopt);
  if (!found.best || !found.best->deferred) found.best = std::move(open);
}

void SlotSearch::use_screens(bool of_rules, bool of_gate) {
  screens_.clear();
  for (SlotRule* rule : rules_) {
    if (of_rules) rule->add_screens(job_, screens_);
  }
  if (of_gate) screens_.push_back(job_.gate.screen());
  const auto is_idle = [](const match::Screen* screen) {
    return screen == nullptr || screen->barred().empty();
  };
  screens_.erase(std::ranges::remove_if(screens_, is_idle).begin(), screens_.end());
}

// A search that found nothing has not seen why the screened slots are refused. Each of these further searches
// stops at the first refusal that tells it, which is that of the slot that the job ranks best.
void SlotSearch::look_behind_screens(const auto& search, const auto& cost_may_refuse) {
  const bool were_screens_used = !screens_.empty();
  const auto seek = [&](Goal goal) {
    use_screens(goal == Goal::full_limit, false);
    goal_ = goal;
    has_met_goal_ = false;
    search();
    goal_ = Goal::slot;
  };
  if (job_.gate.gave_up()) return;
  if (found.refused_for_concurrency || (were_screens_used && job_.gate.screen() != nullptr))
    seek(Goal::full_limit);
  if (!found.refused_for_concurrency &&
      (found.refused_by != nullptr || (were_screens_used && !rules_.empty())))
    seek(Goal::rule);
  if (were_screens_used && !found.refused_for_cost && cost_may_refuse()) seek(Goal::cost);
}

// The matcher knows ranks but no penalties. So it is first asked for a slot with no more than `least`. If
// there is none, that search has shown all the others, and a second one asks for a slot with the least
// penalty among them.
match::SearchResult SlotSearch::seek_least_penalty(const auto& search, Penalty least) {
  tolerated_ = least;
  const std::size_t refusing_screens = screens_.size();
  for (SlotRule* rule : rules_) rule->add_penalty_screens(screens_);
  match::SearchResult result;
  if (screens_.size() > refusing_screens) {
    result = search();
    screens_.resize(refusing_screens);
  }
  least_refused_.reset();
  if (!result.best) result = search();
  if (result.best || !least_refused_ || (shuns_priority_ && least_refused_->preempts)) return result;
  tolerated_ = *least_refused_;
  return search();
}

void SlotSearch::ask(match::Matcher& matcher, std::optional<match::Grantee> grantee) {
  match::SlotQuery query{&job_.ad(), job_.batch.autocluster, job_.submitter(), terms_.by_rank_only, grantee,
                         schedd_};
  query.is_alone = job_.batch.jobs == 1;
  const auto search = [&] {
    query.screens = screens_;
    match::SearchResult result = matcher.find(query, *this);
    found.refused_for_cost |= result.refused_for_cost && !shuns_priority_;
    return result;
  };
  use_screens(true, true);
  // If every claimed slot has a penalty, the search for a free one need not go through them.
  shuns_priority_ = std::ranges::any_of(rules_, &SlotRule::prefers_free_slots);
  match::SearchResult result = seek_least_penalty(search, {});
  if (std::exchange(shuns_priority_, false) && !result.best && (result.refused_for_cost || least_refused_))
    result = seek_least_penalty(search, {.preempts = true});
  found.gave_up = result.gave_up;
  if (result.best) {
    found.best = placement_of(*std::move(result.best));
  } else if (!grantee) {
    look_behind_screens(search, [&] { return may_refuse_cost_up_to(matcher.greatest_cost(query)); });
  }
}

void SlotSearch::ask(PreemptionStage& stage) {
  const auto search = [&] { return stage.choose(job_, terms_.by_rank_only, *this); };
  use_screens(true, true);
  found.best = search();
  if (found.best) return;
  look_behind_screens(search, [&] { return may_refuse_cost_up_to(stage.greatest_cost(job_)); });
}

// Under grants, a match may cost more than the matcher knows of; see granted_cost().
bool SlotSearch::may_refuse_cost_up_to(double cost) const {
  if (job_.takes_grants()) cost = std::max(cost, 1.0);
  for (const auto& [slot, rounded] : job_.queue.queue->rounded_costs) cost = std::max(cost, rounded);
  return !limits_.affords(MatchKind::idle, cost) || !limits_.affords(MatchKind::priority, cost);
}

bool SlotSearch::affords(MatchKind kind, double cost) const {
  if (job_.must_swap && kind == MatchKind::idle) return false;
  return (!(terms_.free_only || shuns_priority_) || kind != MatchKind::priority) &&
         limits_.affords(kind, cost);
}

bool SlotSearch::admits(const match::Candidate& candidate) {
  const bool is_admitted = examine(candidate);
  return goal_ == Goal::slot ? is_admitted : has_seen_enough();
}

std::optional<Penalty> SlotSearch::judge(const Placement& placement) {
  const auto penalty = examine(placement);
  if (goal_ == Goal::slot) return penalty;
  return has_seen_enough() ? std::optional{Penalty{}} : std::nullopt;
}

bool SlotSearch::examine(const match::Candidate& candidate) {
  if (terms_.free_only && candidate.score.kind != MatchKind::idle) return false;
  if (terms_.awake_only && slots_.table().read(slots_[candidate.slot].source).is_offline()) return false;
  if (!checks_room_ && rules_.empty() && !job_.takes_grants()) return passes_gate(candidate);
  const Placement placement = placement_of(candidate);
  const auto penalty = !checks_room_ || has_room(placement) ? examine(placement) : std::nullopt;
  if (!penalty) return false;
  if (!(tolerated_ < *penalty)) return true;
  least_refused_ = std::min(*penalty, least_refused_.value_or(*penalty));
  return false;
}

std::optional<Penalty> SlotSearch::examine(const Placement& placement) {
  const match::Slot& slot = slots_[placement.candidate.slot];
  if (schedd_ && !slot.audience.includes(*schedd_)) return std::nullopt;
  if (!placement.victims.empty() && (placement.deferred || !slot.takes_victims())) return std::nullopt;
  if (affords(placement.candidate.score.kind, placement.candidate.cost)) return verdict(placement);
  found.refused_for_cost = true;
  return std::nullopt;
}

std::optional<Penalty> SlotSearch::verdict(const Placement& placement) {
  Penalty penalty;
  for (SlotRule* rule : rules_) {
    if (rule->allows(job_, placement, penalty)) continue;
    found.refused_by = rule;
    has_met_goal_ |= goal_ == Goal::rule;
    return std::nullopt;
  }
  if (!passes_gate(placement.candidate)) return std::nullopt;
  if (limits_.permits(job_, placement)) return penalty;
  found.refused_for_cost = true;
  return std::nullopt;
}

bool SlotSearch::passes_gate(const match::Candidate& candidate) {
  const bool passes = job_.gate.admits(slots_[candidate.slot], candidate.slot);
  has_met_goal_ |= !passes && goal_ == Goal::full_limit;
  found.refused_for_concurrency |= !passes;
  return passes;
}

bool SlotSearch::has_room(const Placement& placement) const {
  const match::Slot& slot = slots_[placement.candidate.slot];
  Amounts room = slots_.left_on(slot);
  for (const match::ChildIndex child : placement.candidate.victims)
    add(room, slots_.table()[slot.children[child].source].amounts);
  return covers(room, job_.request);
}

// That is what the job's dynamic slot will weigh.
double SlotSearch::granted_cost(const match::Slot& slot, const Amounts& amounts) const {
  const double weight = slots_.weight_on(slot, amounts);
  if (slots_.table().has_own_weight()) return weight;
  const auto& rounded = job_.queue.queue->rounded_costs;
  const auto found = rounded.find({slot.source, slots_.table().resources().cores_in(amounts)});
  return found != rounded.end() ? std::max(weight, found->second) : weight;
}

Placement SlotSearch::placement_of(match::Candidate candidate) const {
  const match::Slot& slot = slots_[candidate.slot];
  const bool by_rank = candidate.score.kind == MatchKind::rank;
  Placement placement{std::move(candidate)};
  double& cost = placement.candidate.cost;
  if (job_.carves(slot)) {
    placement.amounts =
        slots_.table().resources().from_slot_order(*slot.resources, placement.candidate.amounts);
    if (slot.by_grant) cost = granted_cost(slot, placement.amounts);
    placement.deferred = !slot.is_open_to(job_.grantee());
  } else if (slot.resources != nullptr) {
    placement.amounts = job_.request;
    if (terms_.by_request) cost = slots_.weight_on(slot, job_.request);
  } else {
    placement.amounts = slots_.table()[slot.source].amounts;
  }
  for (const match::ChildIndex child : placement.candidate.victims)
    placement.victims.push_back({slot.children[child].source, by_rank});
  if (placement.victims.empty() && slot.occupant != match::kNobody)
    placement.victims.push_back({slot.source, by_rank});
  return placement;
}

}  // namespace parley::cycle
