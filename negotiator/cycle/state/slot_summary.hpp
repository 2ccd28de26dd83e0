#pragma once

#include <cstdint>
#include <limits>
#include <vector>

#include "negotiator/cycle/model/snapshot.hpp"
#include "negotiator/cycle/state/usage_tracker.hpp"

namespace parley::cycle {

/// What the slot ads say about the pool, before anything is matched.
struct SlotSummary {
  struct Entry {
    double weight = 1;
    Amounts amounts{};
    SubmitterId occupant = match::kNobody;
    SubmitterId charged = match::kNobody;
    bool in_pool = false;  ///< It passes NEGOTIATOR_SLOT_CONSTRAINT.
    bool matchable = false;
    bool partitionable = false;
    bool takes_policy_weight = false;  ///< SLOT_WEIGHT stands in for its own SlotWeight.
  };

  std::vector<Entry> entries{};  ///< One per slot of the snapshot.
  std::size_t slots = 0;
  double pool_weight = 0;
  double quota_pool = 0;
  Amounts totals{};
  double least_weight = std::numeric_limits<double>::max();
  ConcurrencyCounts concurrency{};
};

/// Also enters each claimed slot in `standings`.
[[nodiscard]] SlotSummary take_census(const PoolView& pool, const CycleSettings& settings,
                                      const PoolResources& resources, UsageTracker& standings,
                                      classad::Evaluator& evaluator);

}  // namespace parley::cycle
