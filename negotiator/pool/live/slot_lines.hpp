#pragma once

#include <map>
#include <string>
#include <vector>

#include "negotiator/cycle/model/plan.hpp"
#include "negotiator/pool/live/advertised.hpp"
#include "negotiator/pool/live/queue_name.hpp"

namespace parley::pool {

/// For each slot, the queues that wait for its match, the longest wait first. Otherwise one whose jobs keep
/// ending could take that match in every cycle, while the room of the others stays empty.
class SlotLines {
 public:
  /// Gives each slot's first call to the head of its line.
  void enter_in(cycle::Snapshot& snapshot, const LiveSlots& slots) const;
  /// A queue stays in a line while it is deferred there and does not get the match.
  void follow(const cycle::Plan& plan, const cycle::Snapshot& snapshot, const LiveSlots& slots);

 private:
  std::map<std::string, std::vector<QueueName>> by_slot_;
};

}  // namespace parley::pool
