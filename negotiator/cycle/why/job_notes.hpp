#pragma once

#include <string>
#include <vector>

#include "negotiator/cycle/why/decided_cycle.hpp"

namespace parley::cycle {

/// What the job's ad holds that keeps it off slots, and that its clauses do not show plainly.
[[nodiscard]] std::vector<std::string> notes_on_ad(JobProbe& probe, std::int64_t now);

/// Says which of these slots are dynamic ones whose parents are missing; nothing if none is.
[[nodiscard]] std::optional<std::string> note_on_orphans(const DecidedCycle& cycle, const SlotList& slots);

}  // namespace parley::cycle
