#include "negotiator/cycle/policies/cheapest/eviction.hpp"

#include <algorithm>
#include <limits>

namespace parley::cycle {
namespace {

using match::MatchKind;

Amounts free_on(const CycleState& cycle, const match::Slot& slot) {
  return slot.resources != nullptr ? cycle.left_on(slot) : cycle.resources.nothing();
}

Amounts freed_by(const CycleState& cycle, const Eligibles& victims) {
  Amounts freed = cycle.resources.nothing();
  for (const Eligible& each : victims) add(freed, each.tenant->amounts);
  return freed;
}

std::optional<match::Candidate> fit_without(CycleState& cycle, const PreemptibleSlot& host,
                                            const Eligibles& victims, const CurrentJob& applicant) {
  const match::Slot& slot = cycle.offers.slots()[host.offer];
  if (slot.resources == nullptr)
    return cycle.match_evaluator.evaluate(slot, host.offer, applicant.job, applicant.submitter());

  Amounts room = freed_by(cycle, victims);
  add(room, free_on(cycle, slot));
  boost::container::small_vector<const classad::Ad*, 16> ads;
  for (const Eligible& each : victims) ads.push_back(&cycle.offers.slots()[each.tenant->offer].ad);
  const bool by_rank = std::ranges::all_of(victims, [](const Eligible& each) { return each.victim.by_rank; });
  classad::Arena arena;
  return cycle.match_evaluator.evaluate_enlarged(
      slot, with_devices_of({ads.data(), ads.size()}, slot.ad, *slot.resources, arena),
      cycle.resources.to_slot_order(*slot.resources, room), applicant.job,
      by_rank ? MatchKind::rank : MatchKind::priority);
}

void spare(Eligibles& victims, const auto& suffice) {
  for (auto next = victims.begin(); next != victims.end();) {
    const Eligible spared = *next;
    next = victims.erase(next);
    if (!suffice(victims)) next = victims.insert(next, spared) + 1;
  }
}

}  // namespace

// What is lacking of a resource costs at least the lowest rate at which any tenant gives it up.
std::optional<double> least_lost_work(const CycleState& cycle, const PreemptibleSlot& host,
                                      const Eligibles& eligible, const Amounts& request) {
  if (eligible.empty()) return std::nullopt;
  const Amounts free = free_on(cycle, cycle.offers.slots()[host.offer]);
  double least = eligible.back().tenant->lost_work;
  for (std::size_t i = 0; i < request.size(); ++i) {
    if (request[i] <= free[i]) continue;
    double freed = 0;
    double rate = std::numeric_limits<double>::max();
    for (const auto& [tenant, victim] : eligible) {
      freed += tenant->amounts[i];
      if (tenant->amounts[i] > 0) rate = std::min(rate, tenant->lost_work / tenant->amounts[i]);
    }
    if (freed + free[i] < request[i]) return std::nullopt;
    least = std::max(least, (request[i] - free[i]) * rate);
  }
  // Rounding must not lift the bound above what it bounds.
  return least * (1 - 1e-12);
}

std::optional<Eviction> plan_eviction(CycleState& cycle, const PreemptibleSlot& host, Eligibles& eligible,
                                      const CurrentJob& applicant) {
  const match::Slot& slot = cycle.offers.slots()[host.offer];
  const auto fit = [&](const Eligibles& victims) { return fit_without(cycle, host, victims, applicant); };
  const Amounts free = free_on(cycle, slot);
  const auto has_room = [&](const Eligibles& victims) {
    Amounts room = freed_by(cycle, victims);
    add(room, free);
    return covers(room, applicant.request);
  };
  if (eligible.empty() || !has_room(eligible)) return std::nullopt;

  // Mostly the amounts alone tell whom the job can do without, and then one evaluation confirms it.
  Eligibles by_amounts = eligible;
  if (slot.resources != nullptr) spare(by_amounts, has_room);
  auto candidate = fit(by_amounts);
  if (candidate) {
    eligible = by_amounts;
  } else if (by_amounts.size() < eligible.size() && fit(eligible)) {
    spare(eligible, [&](const Eligibles& victims) { return has_room(victims) && fit(victims); });
    candidate = fit(eligible);
  }
  if (!candidate || eligible.empty()) return std::nullopt;

  Eviction eviction{{*std::move(candidate), applicant.request}};
  auto& [terms, amounts, victims] = eviction.placement;
  terms.assign_to(host.offer);
  const Amounts freed = freed_by(cycle, eligible);
  if (slot.carved) {
    amounts = cycle.resources.from_slot_order(*slot.resources, terms.amounts);
    // The slot itself gives only what the victims do not; what they free beyond that is not there yet.
    add(terms.amounts, cycle.resources.to_slot_order(*slot.resources, freed), -1);
  } else if (slot.resources != nullptr) {
    terms.cost = cycle.weight_on(slot, amounts);
  } else {
    amounts = freed;
  }
  // Only a claim's own ad says whose it is.
  terms.score.preemption = std::numeric_limits<float>::infinity();
  for (const auto& [tenant, victim] : eligible) {
    const classad::Value rank = cycle.evaluator.evaluate(
        *cycle.settings.rules.preemption_rank, cycle.offers.slots()[tenant->offer].ad, &applicant.job);
    terms.score.preemption = std::min(terms.score.preemption, match::as_pool_rank(rank));
    victims.push_back(victim);
    eviction.lost_work += tenant->lost_work;
  }
  return eviction;
}

}  // namespace parley::cycle
