#pragma once

#include "negotiator/cycle/why/decided_cycle.hpp"

namespace parley::cycle {

/// What became of the job, all that holds it back, and what would start it.
[[nodiscard]] JobExplanation explain_job(const DecidedCycle& cycle, JobPlace job);

}  // namespace parley::cycle
