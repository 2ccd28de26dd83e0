#pragma once

#include <vector>

#include "negotiator/cycle/model/explanation.hpp"
#include "negotiator/cycle/model/rejection.hpp"

namespace parley::cycle {

class JobProbe;

/// How the slots of the empty pool come down to those that the job may have now.
[[nodiscard]] std::vector<FunnelStep> funnel_of(JobProbe& emptied, JobProbe& present,
                                                const Rejection& rejection);

}  // namespace parley::cycle
