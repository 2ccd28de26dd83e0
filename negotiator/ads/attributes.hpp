#pragma once

#include <array>

#include "classad/name.hpp"

namespace parley::attr {

using classad::Name;

/// An attribute that Parley reads of slots by name. SlotAd reads no other kind.
struct OfSlot : Name {
  using Name::Name;
};

// Each line declares a constant and adds it to kOfSlots, which is what a live pool is asked for. So an
// attribute cannot be read from files and be missing from a live pool's ads.
#define PARLEY_SLOT_ATTRIBUTES(X)                                  \
  X(kAccountingGroup, "AccountingGroup")                           \
  X(kActivity, "Activity")                                         \
  X(kAllowedJobDuration, "AllowedJobDuration")                     \
  X(kChildCurrentRank, "ChildCurrentRank")                         \
  X(kChildEnteredCurrentState, "ChildEnteredCurrentState")         \
  X(kChildName, "ChildName")                                       \
  X(kChildRetirementTimeRemaining, "ChildRetirementTimeRemaining") \
  X(kChildState, "ChildState")                                     \
  X(kConcurrencyLimits, "ConcurrencyLimits")                       \
  X(kCpus, "Cpus")                                                 \
  X(kDaemonShutdown, "DaemonShutdown")                             \
  X(kDaemonShutdownFast, "DaemonShutdownFast")                     \
  X(kDedicatedScheduler, "DedicatedScheduler")                     \
  X(kDisk, "Disk")                                                 \
  X(kDraining, "Draining")                                         \
  X(kDynamicSlot, "DynamicSlot")                                   \
  X(kEnteredCurrentState, "EnteredCurrentState")                   \
  X(kJobStart, "JobStart")                                         \
  X(kLastHeardFrom, "LastHeardFrom")                               \
  X(kMachine, "Machine")                                           \
  X(kMachineResources, "MachineResources")                         \
  X(kMemory, "Memory")                                             \
  X(kMyAddress, "MyAddress")                                       \
  X(kMyCurrentTime, "MyCurrentTime")                               \
  X(kMyType, "MyType")                                             \
  X(kName, "Name")                                                 \
  X(kNegotiatorRequirements, "NegotiatorRequirements")             \
  X(kNumDynamicSlots, "NumDynamicSlots")                           \
  X(kOffline, "Offline")                                           \
  X(kOfflinePrimarySlotName, "OfflinePrimarySlotName")             \
  X(kPartitionableSlot, "PartitionableSlot")                       \
  X(kPreemptingAccountingGroup, "PreemptingAccountingGroup")       \
  X(kPreemptingConcurrencyLimits, "PreemptingConcurrencyLimits")   \
  X(kPreemptingUser, "PreemptingUser")                             \
  X(kPslotRollupInformation, "PslotRollupInformation")             \
  X(kRank, "Rank")                                                 \
  X(kRemoteScheddName, "RemoteScheddName")                         \
  X(kRemoteUser, "RemoteUser")                                     \
  X(kRequirements, "Requirements")                                 \
  X(kRetirementTimeRemaining, "RetirementTimeRemaining")           \
  X(kSlotId, "SlotID")                                             \
  X(kSlotWeight, "SlotWeight")                                     \
  X(kSpreadSet, "SpreadSet")                                       \
  X(kStart, "Start")                                               \
  X(kStartdIpAddr, "StartdIpAddr")                                 \
  X(kState, "State")                                               \
  X(kWantMatching, "WantMatching")                                 \
  X(kWithinResourceLimits, "WithinResourceLimits")                 \
  X(kWorkingCm, "WorkingCM")

#define PARLEY_DECLARE(constant, spelling) inline constexpr OfSlot constant{spelling};
#define PARLEY_LIST(constant, spelling) constant,
PARLEY_SLOT_ATTRIBUTES(PARLEY_DECLARE)
inline constexpr std::array kOfSlots{PARLEY_SLOT_ATTRIBUTES(PARLEY_LIST)};
#undef PARLEY_LIST
#undef PARLEY_DECLARE
#undef PARLEY_SLOT_ATTRIBUTES

// Of jobs.
inline constexpr Name kAutoClusterId{"AutoClusterId"};
inline constexpr Name kClusterId{"ClusterId"};
inline constexpr Name kGlobalJobId{"GlobalJobId"};
inline constexpr Name kHoldReason{"HoldReason"};
inline constexpr Name kJobPrio{"JobPrio"};
inline constexpr Name kJobStatus{"JobStatus"};
inline constexpr Name kJobUniverse{"JobUniverse"};
inline constexpr Name kMaxHosts{"MaxHosts"};
inline constexpr Name kMinHosts{"MinHosts"};
inline constexpr Name kPostJobPrio1{"PostJobPrio1"};
inline constexpr Name kPostJobPrio2{"PostJobPrio2"};
inline constexpr Name kPreJobPrio1{"PreJobPrio1"};
inline constexpr Name kPreJobPrio2{"PreJobPrio2"};
inline constexpr Name kProcId{"ProcId"};
inline constexpr Name kRemoteHost{"RemoteHost"};
inline constexpr Name kRequestCpus{"RequestCpus"};
inline constexpr Name kRequestDisk{"RequestDisk"};
inline constexpr Name kRequestMemory{"RequestMemory"};
inline constexpr Name kRequireGpus{"RequireGPUs"};
inline constexpr Name kScheduler{"Scheduler"};
inline constexpr Name kSpreadBy{"SpreadBy"};
inline constexpr Name kUser{"User"};

// Only some slots have this resource, and they name it in MachineResources.
inline constexpr Name kGpus{"GPUs"};

// Of schedds and their submitters.
inline constexpr Name kParleyGrants{"ParleyGrants"};

// Of parleyd's own ad: it answers the questions of `parley why`.
inline constexpr Name kParleyQuestions{"ParleyQuestions"};

// The evaluator supplies this one.
inline constexpr Name kCurrentTime{"CurrentTime"};

}  // namespace parley::attr
