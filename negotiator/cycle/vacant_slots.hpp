#pragma once

#include <memory>
#include <vector>

#include "negotiator/cycle/model/cycle_settings.hpp"
#include "negotiator/cycle/model/snapshot.hpp"

namespace parley::cycle {

class EmptiedSlots;

/// A pool's slots without their jobs, in the pool's order. Those that are draining or offline are back, and
/// those without a claim id are left out. It borrows from the snapshot.
struct VacantSlots {
  VacantSlots(const Snapshot& pool, const CycleSettings& settings);

  std::shared_ptr<const EmptiedSlots> owner;
  std::vector<classad::Ad> ads;
};

}  // namespace parley::cycle
