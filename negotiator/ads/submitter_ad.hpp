#pragma once

#include "negotiator/ads/ad_reader.hpp"
#include "negotiator/ads/attributes.hpp"

namespace parley {

inline constexpr classad::Name kScheddName{"ScheddName"};
inline constexpr classad::Name kScheddIpAddr{"ScheddIpAddr"};
inline constexpr classad::Name kSkipMatchmaking{"SkipMatchmaking"};
/// The JobPrio values of its idle jobs, from a schedd that has USE_GLOBAL_JOB_PRIOS.
inline constexpr classad::Name kJobPrioArray{"JobPrioArray"};
/// Empty, unless the schedd flocks to this pool.
inline constexpr classad::Name kSubmitterTag{"SubmitterTag"};

/// The submitter of a schedd's parallel jobs is named by this and the schedd's name.
inline constexpr std::string_view kDedicatedSchedulerPrefix = "DedicatedScheduler@";

[[nodiscard]] inline bool is_dedicated_scheduler(std::string_view submitter) {
  return submitter.starts_with(kDedicatedSchedulerPrefix);
}

/// Whether the ad of a schedd, or of one of its submitters, says that it keeps to grants. The scheduler of
/// parallel jobs has the same attribute, but never asks START_VANILLA_UNIVERSE.
[[nodiscard]] inline bool takes_grants(const AdReader& ad) {
  return ad.holds(attr::kParleyGrants) && !is_dedicated_scheduler(ad.text(attr::kName).value_or(""));
}

}  // namespace parley
