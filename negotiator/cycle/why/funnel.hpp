#pragma once

#include <span>
#include <vector>

#include "negotiator/cycle/why/mismatches.hpp"
#include "negotiator/cycle/why/room.hpp"

namespace parley::cycle {

/// The slots whose clauses the funnel goes through: all but those that the constraint leaves out.
[[nodiscard]] SlotList slots_in_funnel(const JobProspects& prospects);

/// How all slots come down to those that would suit the job if they were empty.
[[nodiscard]] std::vector<FunnelStep> funnel_to_suitable(const JobProspects& prospects,
                                                         Mismatches& mismatches);

/// How those come down to none, for a job that has this rejection.
void add_room_and_limits(const DecidedCycle& cycle, JobProbe& probe, const Room& room,
                         const Rejection& rejection, std::vector<FunnelStep>& funnel);

}  // namespace parley::cycle
