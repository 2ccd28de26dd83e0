#include "negotiator/pool/live/slot_survey.hpp"

#include <algorithm>

namespace parley::pool {

const Names& SlotSurvey::update(const LiveSlots& slots, const Finder& find) {
  const auto is_new = [seen = last_arrival_](const LiveSlot& slot) { return slot.arrival > seen; };
  if (std::ranges::all_of(slots, is_new)) {
    names_ = find(slots);
  } else {
    LiveSlots arrived;
    for (const LiveSlot& slot : slots) {
      if (is_new(slot)) arrived.push_back(slot);
    }
    names_.merge(find(arrived));
  }
  for (const LiveSlot& slot : slots) last_arrival_ = std::max(last_arrival_, slot.arrival);
  return names_;
}

}  // namespace parley::pool
