#include "negotiator/cycle/policies/cheapest/eviction.hpp"

#include <algorithm>
#include <limits>

namespace parley::cycle {
namespace {

/// Removes each victim without which the others still suffice.
void spare(Eligibles& victims, const auto& suffice) {
  for (auto next = victims.begin(); next != victims.end();) {
    const Eligible spared = *next;
    next = victims.erase(next);
    if (!suffice(victims)) next = victims.insert(next, spared) + 1;
  }
}

}  // namespace

std::optional<Eviction> EvictionPlanner::plan(SlotId id, Eligibles& eligible, const CurrentJob& job) {
  const auto fit = [&](const Eligibles& victims) { return fit_without(id, victims, job); };
  const Amounts free = free_on(id);
  const auto has_room = [&](const Eligibles& victims) { return leave_room(victims, free, job.request); };
  if (eligible.empty() || !has_room(eligible)) return std::nullopt;

  // Mostly the amounts alone tell whom the job can do without, and then one evaluation confirms it.
  Eligibles by_amounts = eligible;
  if (slots_[id].resources != nullptr) spare(by_amounts, has_room);
  auto candidate = fit(by_amounts);
  if (candidate) {
    eligible = by_amounts;
  } else if (by_amounts.size() < eligible.size() && fit(eligible)) {
    spare(eligible, [&](const Eligibles& victims) { return has_room(victims) && fit(victims); });
    candidate = fit(eligible);
  }
  if (!candidate || eligible.empty()) return std::nullopt;
  candidate->assign_to(id);
  return eviction_of(*std::move(candidate), eligible, job);
}

std::optional<Eligibles> EvictionPlanner::first_choice(SlotId id, Eligibles eligible, const CurrentJob& job,
                                                       const Amounts& room) const {
  const Amounts free = free_on(id);
  spare(eligible, [&](const Eligibles& victims) { return leave_room(victims, free, job.request); });
  return leave_room(eligible, free, room) ? std::optional{std::move(eligible)} : std::nullopt;
}

bool EvictionPlanner::leave_room(const Eligibles& victims, const Amounts& free, const Amounts& room) const {
  for (std::size_t i = 0; i < room.size(); ++i) {
    double freed = 0;
    for (const Eligible& each : victims) freed += each.claim->amounts[i];
    if (!(freed + free[i] >= room[i])) return false;
  }
  return true;
}

Amounts EvictionPlanner::free_on(SlotId id) const {
  return slots_[id].resources != nullptr ? slots_.left_on(slots_[id]) : resources_.nothing();
}

Amounts EvictionPlanner::freed_by(const Eligibles& victims) const {
  Amounts freed = resources_.nothing();
  for (const Eligible& each : victims) add(freed, each.claim->amounts);
  return freed;
}

std::optional<match::Candidate> EvictionPlanner::fit_without(SlotId id, const Eligibles& victims,
                                                             const CurrentJob& job) {
  const match::Slot& slot = slots_[id];
  if (slot.resources == nullptr) return match_evaluator_.evaluate(slot, id, job.ad(), job.submitter());

  Amounts room = freed_by(victims);
  add(room, free_on(id));
  boost::container::small_vector<const classad::Ad*, 16> ads;
  for (const Eligible& each : victims) ads.push_back(&slots_[each.claim->slot].ad);
  const bool by_rank = std::ranges::all_of(victims, [](const Eligible& each) { return each.victim.by_rank; });
  classad::Arena arena;
  return match_evaluator_.evaluate_enlarged(
      slot, with_devices_of({ads.data(), ads.size()}, slot.ad, *slot.resources, arena),
      resources_.to_slot_order(*slot.resources, room), job.ad(),
      by_rank ? match::MatchKind::rank : match::MatchKind::priority);
}

Eviction EvictionPlanner::eviction_of(match::Candidate candidate, const Eligibles& victims,
                                      const CurrentJob& job) {
  const match::Slot& slot = slots_[candidate.slot];
  Eviction eviction{{std::move(candidate), job.request}};
  Placement& placement = eviction.placement;
  match::Candidate& terms = placement.candidate;
  if (slot.carved) {
    placement.amounts = resources_.from_slot_order(*slot.resources, terms.amounts);
    // The slot itself gives only what the victims do not. What they free beyond the job's needs is not there
    // yet.
    add(terms.amounts, resources_.to_slot_order(*slot.resources, freed_by(victims)), -1);
  } else if (slot.resources != nullptr) {
    terms.cost = slots_.weight_on(slot, placement.amounts);
  } else {
    placement.amounts = freed_by(victims);
  }

  // PREEMPTION_RANK reads whose claim it is, which only the claim's own ad says. The worst victim counts.
  terms.score.preemption = std::numeric_limits<float>::infinity();
  for (const auto& [claim, victim] : victims) {
    const classad::Value rank =
        evaluator_.evaluate(*rules_.preemption_rank, slots_[claim->slot].ad, &job.ad());
    terms.score.preemption = std::min(terms.score.preemption, match::as_pool_rank(rank));
    placement.victims.push_back(victim);
    eviction.lost_work += claim->lost_work;
  }
  return eviction;
}

}  // namespace parley::cycle
