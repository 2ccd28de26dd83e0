#pragma once

#include <array>
#include <cstdint>

#include "negotiator/ads/attributes.hpp"
#include "negotiator/cycle/model/cycle_settings.hpp"
#include "negotiator/match/mentions.hpp"

namespace parley::cycle {

// The attributes that a cycle adds to ads, and those that it reads of jobs. The cycle works from these, and
// so does what a live pool is asked for.

/// The positions in kAddedToRequests. A pool without groups gets only those before `group`.
struct AddedToRequest {
  enum Position : std::uint8_t {
    priority,
    old_priority,
    use,
    negotiating_group,
    autoregroup,
    group,
    group_quota,
    group_use
  };
};

inline constexpr std::array kAddedToRequests{
    classad::Name{"SubmitterUserPrio"},           classad::Name{"SubmittorPrio"},
    classad::Name{"SubmitterUserResourcesInUse"}, classad::Name{"SubmitterNegotiatingGroup"},
    classad::Name{"SubmitterAutoregroup"},        classad::Name{"SubmitterGroup"},
    classad::Name{"SubmitterGroupQuota"},         classad::Name{"SubmitterGroupResourcesInUse"}};

/// The positions in kAddedToClaimedSlots. A pool without groups gets only those before `group`.
struct AddedToClaimedSlot {
  enum Position : std::uint8_t { priority, floor, use, group, group_quota, group_use };
};

inline constexpr std::array kAddedToClaimedSlots{
    classad::Name{"RemoteUserPrio"},           classad::Name{"RemoteUserFloor"},
    classad::Name{"RemoteUserResourcesInUse"}, classad::Name{"RemoteGroup"},
    classad::Name{"RemoteGroupQuota"},         classad::Name{"RemoteGroupResourcesInUse"}};

/// What every cycle reads of jobs by name, even if no expression does.
inline constexpr std::array<classad::Name, 3> kAlwaysReadOfJobs{attr::kConcurrencyLimits, attr::kRequestCpus,
                                                                attr::kRequestMemory};

/// What the settings make a cycle read of jobs, apart from matching them with slots and from their requests.
[[nodiscard]] inline match::Mentions read_of_jobs(const CycleSettings& settings) {
  match::Mentions read;
  if (settings.job_constraint != nullptr) read = match::mentions_of(*settings.job_constraint);
  read.names.insert(read.names.end(), settings.needs.of_jobs.names.begin(),
                    settings.needs.of_jobs.names.end());
  if (settings.global_job_prios) read.names.push_back({attr::kJobPrio});
  read.traits |= settings.needs.of_jobs.traits;
  return read;
}

}  // namespace parley::cycle
