#include "negotiator/cycle/explain/occupancy.hpp"

#include <algorithm>
#include <map>

namespace parley::cycle {
namespace {

void add_to_optional(Amounts& sum, const Amounts& amounts) {
  sum.resize(amounts.size());
  add(sum, amounts);
}

/// Moves as much of `wanted` as there is from `free` to `part`.
void take(Amounts& free, const Amounts& wanted, Amounts& part) {
  for (std::size_t i = 0; i < wanted.size(); ++i) {
    const double taken = std::clamp(wanted[i], 0.0, free[i]);
    free[i] -= taken;
    part[i] += taken;
  }
}

}  // namespace

void Occupation::add(const Occupation& more) {
  for (const auto part : {&Occupation::in_use, &Occupation::pending, &Occupation::matched, &Occupation::kept,
                          &Occupation::free})
    cycle::add(this->*part, more.*part);
}

Held Occupation::held(std::size_t resource) const {
  return {.total = in_use[resource] + pending[resource] + matched[resource] + kept[resource],
          .pending = pending[resource],
          .matched = matched[resource],
          .reserved = kept[resource]};
}

Occupancy::Occupancy(const CycleParts& parts, const Plan& plan)
    : table_{parts.table}, slots_{parts.slots}, taken_(table_.size()) {
  for (const CycleParts* each : parts.in_force()) {
    for (const match::Slot& slot : each->slots.all()) taken_[slot.source].matchable = &slot;
  }
  for (const PendingClaim& claim : parts.inputs.pool.pending)
    add_to_optional(taken_[claim.slot].pending, table_.resources().by_name(claim.amounts));
  for (const Match& match : plan.matches) {
    // What the victims give up is still in use.
    Amounts beyond_victims = match.amounts;
    for (const SlotPosition victim : match.victims) add(beyond_victims, table_[victim].amounts, -1);
    for (double& amount : beyond_victims) amount = std::max(0.0, amount);
    add_to_optional(taken_[match.slot].matched, beyond_victims);
  }
  add_reservations(plan.reservations);
}

void Occupancy::add_reservations(std::span<const Reservation> reservations) {
  if (reservations.empty()) return;
  std::map<std::string_view, const Amounts*> by_slot;
  for (const Reservation& each : reservations) by_slot.emplace(each.job.slot, &each.amounts);
  for (const SlotParents::Family& family : table_.parents().families()) {
    if (const auto found = by_slot.find(table_.name(family.parent)); found != by_slot.end())
      taken_[family.parent].reserved = *found->second;
  }
}

Occupation Occupancy::of(SlotPosition slot) const {
  Occupation occupation = as_advertised(slot);
  if (table_.read(slot).is_partitionable()) occupation.in_use = in_missing_children(slot);
  return occupation;
}

Occupation Occupancy::as_advertised(SlotPosition slot) const {
  const SlotTable::Entry& entry = table_[slot];
  const Taken& taken = taken_[slot];
  Occupation occupation{table_.resources().nothing()};
  const SlotAd ad = table_.read(slot);
  const bool is_held = !ad.is_partitionable() && (ad.is_claimed() || entry.occupant != match::kNobody);
  (is_held ? occupation.in_use : occupation.free) = table_.amounts_of(slot);

  take(occupation.free, taken.pending, occupation.pending);
  take(occupation.free, taken.matched, occupation.matched);
  if (taken.matchable != nullptr && taken.matchable->carved) {
    Amounts deferred = occupation.free;
    add(deferred, slots_.left_on(*taken.matchable), -1);
    take(occupation.free, deferred, occupation.kept);
  }
  take(occupation.free, taken.reserved, occupation.kept);
  return occupation;
}

Amounts Occupancy::in_missing_children(SlotPosition parent) const {
  const PoolResources& resources = table_.resources();
  const auto carved = table_.read(parent).integer(attr::kNumDynamicSlots);
  if (carved.value_or(0) <= 0) return resources.nothing();
  const auto& children = table_.parents().family_of(parent)->children;
  if (carved <= std::ssize(children)) return resources.nothing();
  Amounts missing = table_.whole_amounts_of(parent);
  add(missing, table_.amounts_of(parent), -1);
  for (const SlotPosition child : children) add(missing, table_.amounts_of(child), -1);
  for (double& amount : missing) amount = std::max(0.0, amount);
  return missing;
}

Occupation Occupancy::of_family(SlotPosition parent) const {
  Occupation sum = of(parent);
  if (const SlotParents::Family* family = table_.parents().family_of(parent)) {
    for (const SlotPosition child : family->children) sum.add(of(child));
  }
  return sum;
}

bool Occupancy::has_had_its_match(SlotPosition slot) const {
  const Taken& taken = taken_[slot];
  if (!table_[slot].partitionable || (taken.pending.empty() && taken.matched.empty())) return false;
  return taken.matchable == nullptr || taken.matchable->claims == 0;
}

}  // namespace parley::cycle
