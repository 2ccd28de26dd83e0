#include "negotiator/pool/live/roundings.hpp"

#include <algorithm>
#include <set>

#include <fmt/core.h>

#include "negotiator/pool/live/pending_matches.hpp"

namespace parley::pool {
namespace {

/// A claim can fail for other reasons, and a startd's settings can change.
constexpr std::chrono::minutes kMemory{10};

std::optional<cycle::SlotPosition> position_of(const std::string& name, const LiveSlots& slots) {
  const auto found = std::ranges::lower_bound(slots, name, {}, &LiveSlot::name);
  if (found == slots.end() || found->name != name) return std::nullopt;
  return cycle::SlotPosition{static_cast<std::size_t>(found - slots.begin())};
}

}  // namespace

std::vector<std::string> Roundings::apply(const LiveSlots& slots, Time now, cycle::Snapshot& snapshot) {
  std::set<std::tuple<std::string_view, std::int64_t, std::int32_t>> idle;
  for (const cycle::Queue& queue : snapshot.queues) {
    if (trials_.empty()) break;
    for (const cycle::ResourceRequest& request : queue.requests)
      idle.emplace(queue.schedd, request.cluster, request.proc);
  }

  std::vector<std::string> warnings;
  std::erase_if(trials_, [&](const auto& entry) {
    const auto& [trial, made] = entry;
    const auto slot = position_of(trial.slot, slots);
    if (!slot || now - made > kMemory) return true;
    if (snapshot.slots[*slot].claims == 0U) return false;
    const bool was_claimed =
        std::ranges::count(slots[*slot].claim_ids, trial.claim_digest, claim_digest) == 0;
    if (was_claimed && idle.contains({trial.schedd, trial.cluster, trial.proc})) {
      learn(trial, now);
      warnings.push_back(
          fmt::format("a claim on {} started no job; its startd may round a request for {:g} cores up to "
                      "more than the {:g} "
                      "that a hard limit allowed",
                      trial.slot, trial.requested_cores, trial.max_cores));
    }
    return true;
  });

  std::erase_if(by_slot_, [&](const auto& entry) { return now - entry.second.learnt > kMemory; });
  for (const auto& [name, known] : by_slot_) {
    if (const auto slot = position_of(name, slots)) snapshot.slots[*slot].roundings = known.roundings;
  }
  return warnings;
}

void Roundings::learn(const Trial& refused, Time now) {
  Known& known = by_slot_[refused.slot];
  known.learnt = now;
  std::erase_if(known.roundings,
                [&](const auto& each) { return each.requested_cores == refused.requested_cores; });
  known.roundings.push_back({refused.requested_cores, refused.max_cores + 1});
}

}  // namespace parley::pool
