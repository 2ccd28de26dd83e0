#pragma once

#include <string>
#include <vector>

#include "negotiator/cycle/model/rejection.hpp"

namespace parley::cycle {

class JobProbe;

/// Changes to the job after which it fits some slot, the smallest first. Each has been tried.
[[nodiscard]] std::vector<std::string> changes_to_job(JobProbe& probe);

/// What the limit that holds a job would have to be; empty if no limit does.
[[nodiscard]] std::vector<std::string> changes_to_limit(const Rejection& rejection);

}  // namespace parley::cycle
