#pragma once

#include "negotiator/cycle/state/slot_table.hpp"

namespace parley::cycle {

/// How far each pass over the groups raises their limits. That is GROUP_QUOTA_ROUND_ROBIN_RATE, but one ad
/// can claim a weight that would take billions of such passes. So once more passes have made no match than a
/// pool of ordinary slots has at all, each further one doubles the stride, until a match is made.
class RoundRobinPace {
 public:
  RoundRobinPace(const CycleSettings& settings, const SlotTable& slots);

  void begin_round();
  [[nodiscard]] double stride() const { return stride_; }
  void note_pass(bool made_match);

 private:
  double rate_;
  double patience_ = 0;  ///< In passes.
  double idle_passes_ = 0;
  double stride_;
};

}  // namespace parley::cycle
