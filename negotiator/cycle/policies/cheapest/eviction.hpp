#pragma once

#include <optional>
#include <span>

#include "negotiator/cycle/placement/placement.hpp"
#include "negotiator/cycle/policies/cheapest/preemptible_slots.hpp"

namespace parley::cycle {

/// A tenant that the job at hand may preempt.
struct Eligible {
  const Claim* tenant;
  Victim victim;
};
using Eligibles = boost::container::small_vector<Eligible, 16>;

struct Eviction {
  Placement placement;
  double lost_work = 0;
};

/// No more than any eviction on the host loses; nothing if all of `eligible` free too little.
[[nodiscard]] std::optional<double> least_lost_work(const CycleState& cycle, const PreemptibleSlot& host,
                                                    const Eligibles& eligible, const Amounts& request);

/// Takes all of `eligible`, which are in the host's order, and then spares each that the job can do without.
/// The victims are left in it. Nothing if the job does not fit even so, or needs no victim.
[[nodiscard]] std::optional<Eviction> plan_eviction(CycleState& cycle, const PreemptibleSlot& host,
                                                    Eligibles& eligible, const CurrentJob& applicant);

}  // namespace parley::cycle
