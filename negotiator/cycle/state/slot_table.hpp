#pragma once

#include <limits>
#include <optional>

#include "negotiator/ads/slot_ad.hpp"
#include "negotiator/cycle/model/plan.hpp"
#include "negotiator/cycle/model/rejection.hpp"
#include "negotiator/cycle/state/cycle_inputs.hpp"
#include "negotiator/cycle/state/dominant_share.hpp"
#include "negotiator/cycle/state/slot_parents.hpp"
#include "negotiator/cycle/state/usage_tracker.hpp"
#include "negotiator/cycle/state/warnings.hpp"

namespace parley::cycle {

/// What the slot ads say about the pool, or about one partition of it. No match changes it; MatchableSlots
/// has what matches leave. A slot keeps its position in a partition, where the others' entries are blank.
class SlotTable {
 public:
  struct Entry {
    double weight = 1;
    Amounts amounts{};
    SubmitterId occupant = match::kNobody;  ///< Whom a match would displace.
    SubmitterId charged = match::kNobody;   ///< Whose use it counts as.
    std::uint32_t copies = 1;               ///< A sum over the slots must count it so many times.
    bool in_pool = false;                   ///< It passes NEGOTIATOR_SLOT_CONSTRAINT.
    bool matchable = false;
    bool partitionable = false;
    bool shuts_down_soon = false;
    bool takes_configured_weight = false;  ///< SLOT_WEIGHT stands in for its own SlotWeight.
  };

  /// Of the slots that are in the pool.
  struct Totals {
    std::size_t slots = 0;
    std::size_t matchable_slots = 0;
    double weight = 0;
    double for_quotas = 0;  ///< What the groups share. Without slot weights, a partitionable slot's cores.
    Amounts amounts{};
    double least_weight = std::numeric_limits<double>::max();
  };

  /// Enters the claimed slots and the pending claims in `usage`.
  SlotTable(const CycleInputs& inputs, const PoolResources& resources, UsageTracker& usage,
            classad::Evaluator& evaluator, Warnings& warnings);

  [[nodiscard]] const Entry& operator[](SlotPosition slot) const {
    if (part_ == nullptr) return entries_[slot.value()];
    return has(slot) ? entries_[part_->seating.seats[slot].place] : blank_;
  }
  [[nodiscard]] bool has(SlotPosition slot) const {
    return part_ == nullptr || part_->seating.seats[slot].partition == part_->id;
  }
  /// Of the slots that it has.
  [[nodiscard]] std::span<const SlotPosition> positions() const { return positions_; }
  /// Above every position.
  [[nodiscard]] std::size_t size() const { return pool_.slots.size(); }
  [[nodiscard]] bool has_own_weight() const { return part_ != nullptr && part_->partition.has_own_weight; }
  [[nodiscard]] const classad::Ad& ad(SlotPosition slot) const { return pool_.slots[slot].ad; }
  [[nodiscard]] SlotAd read(SlotPosition slot) const { return {ad(slot), evaluator_}; }
  [[nodiscard]] std::string name(SlotPosition slot) const { return std::string{read(slot).name()}; }
  /// Also of a slot that is not in the pool, whose entry is blank.
  [[nodiscard]] Amounts amounts_of(SlotPosition slot) const {
    return (*this)[slot].in_pool ? (*this)[slot].amounts : resources_.of_slot(ad(slot), evaluator_);
  }
  /// What a partitionable slot has together with its dynamic slots, by its own account.
  [[nodiscard]] Amounts whole_amounts_of(SlotPosition slot) const {
    return resources_.of_whole_slot(ad(slot), evaluator_);
  }
  /// Why the slot is not at the pool's disposal, if it is not.
  [[nodiscard]] std::optional<Reason> absence(SlotPosition slot) const;

  [[nodiscard]] std::int64_t now() const { return pool_.now; }
  [[nodiscard]] const Totals& totals() const { return totals_; }
  [[nodiscard]] const PoolResources& resources() const { return resources_; }
  [[nodiscard]] double dominant_share(const Amounts& amounts) const { return dominant_share_(amounts); }
  [[nodiscard]] const DominantShare& dominant_share() const { return dominant_share_; }

  /// Worked out when first asked for.
  [[nodiscard]] const SlotParents& parents() const;

  /// Charges the match to `submitter` in `usage`, and takes from the victims what they lose.
  void charge(const Match& match, SubmitterId submitter, UsageTracker& usage) const;

 private:
  class Reader;

  PoolView pool_;
  const CycleSettings& settings_;
  const PoolResources& resources_;
  classad::Evaluator& evaluator_;
  const PoolPart* part_;
  std::vector<SlotPosition> positions_;
  std::vector<Entry> entries_;  ///< In the same order.
  Entry blank_;
  Totals totals_;
  DominantShare dominant_share_;
  mutable std::optional<SlotParents> parents_;
};

}  // namespace parley::cycle
