#pragma once

#include <span>
#include <string>
#include <vector>

#include "negotiator/cycle/model/plan.hpp"
#include "negotiator/pool/live/advertised.hpp"

// A match with an offline slot starts no job. It is noted in the slot's ad at the collector, where
// condor_rooster sees it and wakes the machine.
namespace parley::pool {

/// An ad that a collector merges into a slot's.
struct SlotUpdate {
  std::string name;
  std::vector<std::string> lines;
};

/// What the plan's matches with offline slots add to the ads. `submitters` is by queue.
[[nodiscard]] std::vector<SlotUpdate> offline_updates(const cycle::Plan& plan,
                                                      const cycle::Snapshot& snapshot, const LiveSlots& slots,
                                                      std::span<const LiveSubmitter> submitters);

/// Throws cedar::Error.
cedar::Task<> merge_into_slots(cedar::Client& client, cedar::Call collector,
                               std::span<const SlotUpdate> updates);

}  // namespace parley::pool
