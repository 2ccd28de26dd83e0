#pragma once

#include <span>

#include "negotiator/cycle/model/plan.hpp"
#include "negotiator/cycle/placement/cycle_parts.hpp"

namespace parley::cycle {

/// What has become of a slot's resources. The parts add up to all that it has.
struct Occupation {
  Amounts in_use;
  Amounts pending;  ///< Taken by matches of earlier cycles that its ad does not show yet.
  Amounts matched;  ///< Taken by this cycle's.
  Amounts kept;     ///< For a job that is reserved or deferred there.
  Amounts free;

  explicit Occupation(const Amounts& nothing)
      : in_use{nothing}, pending{nothing}, matched{nothing}, kept{nothing}, free{nothing} {}
  void add(const Occupation& more);
  /// The parts of one resource that are not free.
  [[nodiscard]] Held held(std::size_t resource) const;
};

/// The slots as a plan leaves them. A match counts as what its job takes, whatever it is charged.
class Occupancy {
 public:
  Occupancy(const CycleParts& parts, const Plan& plan);

  /// Without its dynamic slots.
  [[nodiscard]] Occupation of(SlotPosition slot) const;
  [[nodiscard]] Amounts free_on(SlotPosition slot) const { return as_advertised(slot).free; }
  /// With its dynamic slots.
  [[nodiscard]] Occupation of_family(SlotPosition parent) const;
  /// Whether it is partitionable, and a match has taken its last claim id.
  [[nodiscard]] bool has_had_its_match(SlotPosition slot) const;
  /// Whether it is partitionable, and has gone to a grant, which no job that preempts can join.
  [[nodiscard]] bool is_granted(SlotPosition slot) const {
    return taken_[slot].matchable != nullptr && taken_[slot].matchable->grantee;
  }

 private:
  /// Each list is empty for nothing.
  struct Taken {
    Amounts pending{};
    Amounts matched{};
    Amounts reserved{};
    const match::Slot* matchable = nullptr;
  };

  void add_reservations(std::span<const Reservation> reservations);
  [[nodiscard]] Occupation as_advertised(SlotPosition slot) const;
  /// What is carved off for dynamic slots whose ads are not there.
  [[nodiscard]] Amounts in_missing_children(SlotPosition parent) const;

  const SlotTable& table_;
  const MatchableSlots& slots_;
  IndexedVector<SlotPosition, Taken> taken_;
};

}  // namespace parley::cycle
