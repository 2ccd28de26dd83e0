#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "negotiator/cycle/model/rejection.hpp"

namespace parley::cycle {

class JobProbe;

struct FunnelStep {
  std::string_view stage;  ///< pool, job, slot, room or limit.
  std::string text;
  std::size_t slots;  ///< Left after it.
};

/// How the slots of the emptied pool come down to those that the job may have now.
[[nodiscard]] std::vector<FunnelStep> funnel_of(JobProbe& emptied, JobProbe& present,
                                                const Rejection& rejection);

}  // namespace parley::cycle
