#include "negotiator/cycle/policies/cheapest/preemptible_slots.hpp"

#include <algorithm>
#include <tuple>

#include <boost/unordered/unordered_flat_map.hpp>

namespace parley::cycle {

std::vector<PreemptibleSlot> find_preemptible_slots(const MatchableSlots& slots) {
  const SlotTable& table = slots.table();
  std::vector<PreemptibleSlot> found;
  boost::unordered_flat_map<SlotPosition, std::size_t> partitionable;
  for (const SlotId id : slots.ranked().indexes()) {
    if (slots[id].resources == nullptr) continue;
    partitionable.emplace(slots[id].source, found.size());
    found.push_back({id});
  }

  for (const SlotId id : slots.unranked()) {
    const match::Slot& slot = slots[id];
    const SlotAd ad = table.read(slot.source);
    if (slot.resources != nullptr || !ad.is_in_state("Claimed")) continue;
    Claim claim{id, slot.source, slot.weight * ad.seconds_run(table.now()), slot.occupant,
                table[slot.source].amounts};
    const SlotParents::Family* family = table.parents().family_of(slot.source);
    if (family == nullptr) {
      found.push_back({id, {std::move(claim)}});
    } else if (const auto parent = partitionable.find(family->parent); parent != partitionable.end()) {
      found[parent->second].claims.push_back(std::move(claim));
    }
  }

  std::erase_if(found, [](const PreemptibleSlot& each) { return each.claims.empty(); });
  for (PreemptibleSlot& each : found) {
    std::ranges::sort(each.claims, [&](const Claim& a, const Claim& b) {
      const auto order =
          std::tie(b.lost_work, slots[a.slot].weight) <=> std::tie(a.lost_work, slots[b.slot].weight);
      return order != 0 ? order < 0 : table.name(slots[a.slot].source) < table.name(slots[b.slot].source);
    });
  }
  return found;
}

}  // namespace parley::cycle
