#include "negotiator/cycle/vacant_slots.hpp"

#include <map>

#include "negotiator/cycle/empty_pool/emptied_slots.hpp"

namespace parley::cycle {

VacantSlots::VacantSlots(const Snapshot& pool, const CycleSettings& settings)
    : owner{std::make_shared<EmptiedSlots>(PoolView{pool}, settings, Absent::come_back)} {
  std::map<SlotPosition, classad::Ad> by_source;
  const AdvertisedSlots emptied = owner->view().slots;
  for (const SlotPosition i : emptied.indexes()) by_source.emplace(owner->source_of(i), emptied[i].ad);
  for (const auto& [source, ad] : by_source) {
    if (pool.slots[source].claims != 0U) ads.push_back(ad);
  }
}

}  // namespace parley::cycle
