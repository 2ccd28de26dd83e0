#pragma once

#include "classad/arena.hpp"
#include "negotiator/cycle/model/cycle_settings.hpp"
#include "negotiator/cycle/model/snapshot.hpp"

namespace parley::cycle {

/// What becomes of the slots that are draining or offline.
enum class Absent : std::uint8_t { stay_away, come_back };

/// The slots as they would be if every job left: claims gone, and dynamic slots returned to their parents.
/// It borrows from `pool`.
class EmptiedSlots {
 public:
  EmptiedSlots(const PoolView& pool, const CycleSettings& settings, Absent absent = Absent::stay_away);

  /// The pool with these slots, the same queues, and no pending claims.
  [[nodiscard]] const PoolView& view() const { return view_; }
  /// The position in the real pool of the slot that has this position in view().
  [[nodiscard]] SlotPosition source_of(SlotPosition emptied) const { return sources_[emptied]; }

 private:
  classad::Arena arena_;
  classad::ExprPool expressions_;
  IndexedVector<SlotPosition, AdvertisedSlot> slots_;
  IndexedVector<SlotPosition, SlotPosition> sources_;
  PoolView view_;
};

}  // namespace parley::cycle
