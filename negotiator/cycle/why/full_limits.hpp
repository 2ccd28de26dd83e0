#pragma once

#include <vector>

#include "negotiator/cycle/why/decided_cycle.hpp"

namespace parley::cycle {

/// The concurrency limits, the caps, the ceiling and the hard quotas that would keep the job from all of
/// these slots at the end of the cycle, if they had room.
[[nodiscard]] std::vector<Rejection> full_limits(const DecidedCycle& cycle, JobPlace job, JobProbe& probe,
                                                 const SlotList& suitable);

}  // namespace parley::cycle
