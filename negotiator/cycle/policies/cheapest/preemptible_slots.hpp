#pragma once

#include <cstdint>
#include <vector>

#include "negotiator/cycle/placement/cycle_parts.hpp"
#include "negotiator/cycle/state/slot_parents.hpp"

namespace parley::cycle {

/// A claim that could be preempted.
struct Claim {
  match::SlotId offer;
  double lost_work;
  Amounts amounts;
};

/// A slot on which preempting makes room: a partitionable one, or a claimed static one that is its own
/// tenant.
struct PreemptibleSlot {
  match::SlotId offer;
  std::vector<Claim> tenants{};  ///< The most lost work first; then the smaller weight, then the name.
};

/// The seconds for which a claim's job has run; 0 if it does not tell.
[[nodiscard]] double seconds_run(const classad::Ad& claim, std::int64_t now, classad::Evaluator& evaluator);

/// The hosts that have tenants, among the cycle's offers.
[[nodiscard]] std::vector<PreemptibleSlot> find_hosts(CycleState& cycle, const SlotParents& lineage);

}  // namespace parley::cycle
