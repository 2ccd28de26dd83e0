#pragma once

#include <memory>
#include <span>
#include <vector>

#include "negotiator/cycle/state/quota_limits.hpp"
#include "negotiator/cycle/state/slot_table.hpp"
#include "negotiator/match/match_evaluator.hpp"

namespace parley::cycle {

using match::SlotId;

/// The slots that can be matched, with the attributes that a negotiator adds, as the matches so far leave
/// them.
class MatchableSlots {
 public:
  using Slots = IndexedSpan<SlotId, const match::Slot>;

  /// Those of a partition are given the `whole` pool's.
  MatchableSlots(const CycleInputs& inputs, const SlotTable& table, const UsageTracker& usage,
                 const QuotaLimits& limits, classad::Evaluator& evaluator, const MatchableSlots* whole);

  [[nodiscard]] const match::Slot& operator[](SlotId id) const { return slots_[id]; }
  [[nodiscard]] Slots all() const { return {slots_.data(), slots_.size()}; }
  /// The first of them, which the matcher ranks. The others are claimed, and left to the PreemptionStage.
  [[nodiscard]] Slots ranked() const { return {slots_.data(), ranked_}; }
  /// The same, with nothing carved by grant. Empty unless some idle jobs take grants and others do not.
  [[nodiscard]] Slots ranked_without_grants() const {
    return {without_grants_.data(), without_grants_.size()};
  }
  [[nodiscard]] auto unranked() const { return indexes<SlotId>(ranked_, slots_.size()); }
  [[nodiscard]] bool any_left() const { return left_ > 0; }
  /// The slot of each placement so far.
  [[nodiscard]] std::span<const SlotId> matched() const { return matched_; }
  [[nodiscard]] const match::Audiences& audiences() const { return audiences_; }
  [[nodiscard]] const SlotTable& table() const { return table_; }

  /// What the slot has now, in the pool's order.
  [[nodiscard]] Amounts left_on(const match::Slot& slot) const {
    return slot.carved ? table_.resources().from_slot_order(*slot.resources, slot.left)
                       : table_[slot.source].amounts;
  }

  /// Whether a candidate's cost is always what the job would take. Otherwise a partitionable slot without a
  /// consumption policy costs all its weight.
  [[nodiscard]] bool costs_are_exact() const {
    return carves_all_ || (carves_by_grant_ && without_grants_.empty());
  }
  /// Whether the slots that have no consumption policy are `by_grant`.
  [[nodiscard]] bool carves_by_grant() const { return carves_by_grant_; }

  /// False only if no job at all can preempt by rank. It looks at every slot.
  [[nodiscard]] bool any_may_prefer_a_job() const;

  /// The weight of a job that takes these amounts from a partitionable slot.
  [[nodiscard]] double weight_on(const match::Slot& slot, const Amounts& amounts) const;
  /// The same for a slot that need not be matchable.
  [[nodiscard]] double weight_on(SlotPosition slot, const Amounts& amounts) const;

  /// How many such jobs the slot's cores and memory would hold.
  [[nodiscard]] std::uint64_t room_for(const match::Slot& slot, const classad::Ad& job) const;

  void take(const match::Candidate& match, bool takes_grants);
  /// Gives the claim id of a slot that is `by_grant` to a grant.
  void grant(SlotId id, match::Grantee grantee) { slots_[id].grantee = grantee; }
  /// For a claim that is preempted through its parent.
  void withdraw(SlotId claim);

 private:
  class Builder;

  const CycleSettings& settings_;
  const SlotTable& table_;
  classad::Evaluator& evaluator_;
  bool carves_by_grant_;
  bool carves_all_;
  classad::Arena arena_;
  // Partitions share these two, so that one index sees the same shapes in all of them.
  std::shared_ptr<classad::ExprPool> expressions_;
  std::shared_ptr<match::ResourceCatalog> catalog_;
  classad::Ad weight_layer_;
  mutable match::MatchEvaluator scales_;  ///< It holds only scratch space.
  IndexedVector<SlotId, match::Slot> slots_;
  IndexedVector<SlotId, match::Slot> without_grants_;
  match::Audiences audiences_;
  std::size_t ranked_ = 0;
  std::size_t left_ = 0;
  std::vector<SlotId> matched_;
};

}  // namespace parley::cycle
