#pragma once

#include <span>
#include <vector>

#include "accounting/groups/quotas.hpp"
#include "negotiator/cycle/state/slot_summary.hpp"

namespace parley::cycle {

/// The slots that can be matched, with the attributes that a negotiator adds to them.
class MatchableSlots {
 public:
  MatchableSlots(const PoolView& pool, const CycleSettings& settings, const SlotSummary& census,
                 const UsageTracker& standings, std::span<const accounting::Quota> quotas,
                 classad::Evaluator& evaluator);

  [[nodiscard]] std::span<const match::Slot> slots() const { return slots_; }
  /// The first of them: those that the matcher ranks. The others are for a stage of preemption.
  [[nodiscard]] std::span<const match::Slot> ranked() const { return slots().first(ranked_); }
  [[nodiscard]] bool any_left() const { return left_ > 0; }
  /// The slot's ad with the SlotWeight that counts. It borrows from `slot`.
  [[nodiscard]] classad::Ad with_policy_weight(const classad::Ad& slot,
                                               const SlotSummary::Entry& entry) const {
    return entry.takes_policy_weight ? weight_layer_.over(&slot) : slot;
  }
  void take(const match::Candidate& match);
  /// For a claim that is preempted through its parent.
  void withdraw(match::SlotId claim);

 private:
  class Builder;

  classad::Arena arena_;
  classad::ExprPool expressions_;
  match::ResourceCatalog resources_;
  classad::Ad weight_layer_;
  std::vector<match::Slot> slots_;
  std::size_t ranked_ = 0;
  std::size_t left_ = 0;
};

}  // namespace parley::cycle
