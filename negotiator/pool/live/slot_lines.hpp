#pragma once

#include <functional>
#include <map>
#include <string>
#include <vector>

#include "negotiator/cycle/model/plan.hpp"
#include "negotiator/pool/live/advertised.hpp"
#include "negotiator/pool/live/queue_name.hpp"

namespace parley::pool {

/// What the slots of a snapshot are known by from one cycle to the next.
struct SlotNaming {
  std::function<std::string(cycle::SlotPosition)> of;
  std::function<std::optional<cycle::SlotPosition>(const std::string&)> find;
};

/// It borrows the slots.
[[nodiscard]] SlotNaming names_of(const LiveSlots& slots);

/// For each slot, the queues that wait for its match, the longest wait first. Otherwise one whose jobs keep
/// ending could take that match in every cycle, while the room of the others stays empty.
class SlotLines {
 public:
  /// Gives each slot's first call to the head of its line.
  void enter_in(cycle::Snapshot& snapshot, const SlotNaming& slots) const;
  /// A queue stays in a line while it is deferred there and does not get the match.
  void follow(const cycle::Plan& plan, const cycle::Snapshot& snapshot, const SlotNaming& slots);

 private:
  std::map<std::string, std::vector<QueueName>> by_slot_;
};

}  // namespace parley::pool
