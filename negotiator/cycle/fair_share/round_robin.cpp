#include "negotiator/cycle/fair_share/round_robin.hpp"

#include <algorithm>

namespace parley::cycle {

RoundRobinPace::RoundRobinPace(const CycleSettings& settings, const SlotTable& slots)
    : rate_{settings.round_robin_rate}, stride_{rate_} {
  constexpr double kMostForSlot = 1024;
  constexpr double kMostForQuotas = 100'000;
  if (!settings.has_groups()) return;
  // Static quotas may add up to more than the pool has.
  for (const accounting::Group& group : settings.groups.groups()) {
    if (group.is_static && settings.oversubscribe_quotas) patience_ += group.setting / rate_;
  }
  patience_ = std::min(patience_, kMostForQuotas) + kMostForSlot;
  for (const SlotPosition slot : slots.positions()) {
    if (!slots[slot].in_pool) continue;
    // Without slot weights, the quotas go by the cores.
    const double size =
        settings.weighted_slots ? slots[slot].weight : slots.read(slot).number(attr::kCpus).value_or(1);
    patience_ += std::min(kMostForSlot, std::max(1.0, size) / rate_) * slots[slot].copies;
  }
}

void RoundRobinPace::begin_round() {
  idle_passes_ = 0;
  stride_ = rate_;
}

void RoundRobinPace::note_pass(bool made_match) {
  if (made_match) {
    stride_ = rate_;
  } else if (++idle_passes_ > patience_) {
    stride_ *= 2;
  }
}

}  // namespace parley::cycle
