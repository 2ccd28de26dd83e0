#pragma once

#include "classad/formats/ad_file.hpp"
#include "negotiator/cycle/model/cycle_settings.hpp"
#include "negotiator/cycle/model/snapshot.hpp"
#include "negotiator/pool/files/granting_schedds.hpp"

namespace parley::pool {

/// The snapshot that a collector and its schedds would give for what `condor_status` and `condor_q` printed.
/// It borrows from the files and from `expressions` and `arena`. Throws InputError for an ad that is no
/// slot, or no job.
[[nodiscard]] cycle::Snapshot snapshot_of_dumps(const classad::AdFile& slots, const classad::AdFile& jobs,
                                                const cycle::CycleSettings& settings, std::int64_t now,
                                                classad::ExprPool& expressions, classad::Arena& arena,
                                                const GrantingSchedds& grants);

}  // namespace parley::pool
