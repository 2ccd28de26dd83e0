#include "negotiator/pool/live/slot_lines.hpp"

#include <algorithm>

namespace parley::pool {

SlotNaming names_of(const LiveSlots& slots) {
  return {[&slots](cycle::SlotPosition slot) { return std::string{slots[slot].name}; },
          [&slots](const std::string& name) { return find_slot(slots, name); }};
}

void SlotLines::enter_in(cycle::Snapshot& snapshot, const SlotNaming& slots) const {
  if (by_slot_.empty()) return;
  const auto positions = queues_wanting_grants(snapshot.queues);
  for (const auto& [name, line] : by_slot_) {
    const auto head =
        std::ranges::find_if(line, [&](const QueueName& each) { return positions.contains(each); });
    const auto slot = slots.find(name);
    if (slot && head != line.end()) snapshot.slots[*slot].first_call = positions.at(*head);
  }
}

void SlotLines::follow(const cycle::Plan& plan, const cycle::Snapshot& snapshot, const SlotNaming& slots) {
  std::map<std::string, std::vector<QueueName>> lines;
  for (const auto& [slot, queue] : plan.deferrals) {
    std::vector<QueueName>& line = lines[slots.of(slot)];
    if (QueueName name{snapshot.queues[queue]}; std::ranges::count(line, name) == 0)
      line.push_back(std::move(name));
  }
  for (const cycle::Match& match : plan.matches) {
    if (const auto line = lines.find(slots.of(match.slot)); line != lines.end())
      std::erase(line->second, QueueName{snapshot.queues[match.queue]});
  }
  for (auto& [name, before] : by_slot_) {
    if (const auto line = lines.find(name); line != lines.end()) {
      auto next = line->second.begin();
      for (const QueueName& waiting : before) {
        const auto found = std::find(next, line->second.end(), waiting);
        if (found != line->second.end()) std::rotate(next++, found, found + 1);
      }
    } else if (const auto slot = slots.find(name); slot && snapshot.slots[*slot].claims == 0U) {
      lines.emplace(name, std::move(before));  // It was not on offer.
    }
  }
  by_slot_ = std::move(lines);
}

}  // namespace parley::pool
