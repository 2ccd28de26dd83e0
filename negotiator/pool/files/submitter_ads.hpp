#pragma once

#include <optional>
#include <span>
#include <string>
#include <vector>

#include "classad/formats/ad_file.hpp"
#include "negotiator/cycle/model/cycle_settings.hpp"
#include "negotiator/cycle/model/snapshot.hpp"

// The submitter ads of queues that were read from a dump of jobs.
namespace parley::pool {

/// What the jobs alone tell of the ad that their schedd would send.
[[nodiscard]] classad::Ad made_up_submitter_ad(const cycle::Queue& queue, classad::Arena& arena);

/// A warning, if the submitter constraint reads what some of those ads lack.
[[nodiscard]] std::optional<std::string> doubt_about_made_up_ads(const cycle::Snapshot& snapshot,
                                                                 const cycle::CycleSettings& settings);

/// The queues that `condor_status -submitters -long` shows. Throws InputError for another kind of ad.
[[nodiscard]] std::vector<cycle::Queue> read_submitter_ads(const classad::AdFile& file);

/// Makes the snapshot's queues what a negotiator sees that has these ads. Jobs that it would not ask for go
/// to the snapshot's `unseen`.
void use_submitter_ads(std::span<const cycle::Queue> advertised, cycle::Snapshot& snapshot);

}  // namespace parley::pool
