#pragma once

#include <cstdint>
#include <vector>

#include "negotiator/cycle/model/cycle_settings.hpp"
#include "negotiator/cycle/model/snapshot.hpp"

namespace parley::cycle {

/// The pool as it would be if every job left: claims gone, and dynamic slots returned to their parents.
/// It borrows from `pool`.
class EmptiedPool {
 public:
  EmptiedPool(const PoolView& pool, const CycleSettings& settings);

  [[nodiscard]] const PoolView& view() const { return view_; }
  /// The position that one of its slots has in the full pool.
  [[nodiscard]] std::uint32_t source_of(std::size_t slot) const { return sources_[slot]; }

 private:
  classad::Arena arena_;
  std::vector<AdvertisedSlot> slots_;
  std::vector<std::uint32_t> sources_;
  PoolView view_;
};

}  // namespace parley::cycle
