#pragma once

#include <optional>
#include <string>

#include "negotiator/cycle/placement/cycle_parts.hpp"
#include "negotiator/match/step_budget.hpp"

namespace parley::cycle {

/// One job's concurrency limits. They are a fixed list, or an expression to evaluate against each slot.
class ConcurrencyGate {
 public:
  /// `job` must outlive the gate.
  ConcurrencyGate(CycleState& cycle, const classad::Ad& job);

  [[nodiscard]] bool has_limits() const { return varies_ || !fixed_.empty(); }
  /// False if a fixed list has no room, so that no slot need be looked at.
  [[nodiscard]] bool is_open() { return varies_ || has_room(fixed_); }
  /// False if the limits depend on the slot, and this one's have no room.
  [[nodiscard]] bool admits(const match::Slot& slot);
  /// The expression took too long, and from then on admitted nothing.
  [[nodiscard]] bool gave_up() const { return budget_.spent(); }

  [[nodiscard]] std::string limits_on(const match::Slot& slot) const;
  /// The entry that last had no room.
  [[nodiscard]] const std::optional<LimitUse>& exceeded() const { return exceeded_; }

 private:
  bool has_room(const std::string& limits);

  CycleState& cycle_;
  const classad::Ad& job_;
  std::string fixed_;
  bool varies_ = false;
  match::StepBudget budget_;
  std::optional<LimitUse> exceeded_;
};

}  // namespace parley::cycle
