#pragma once

#include "classad/name.hpp"

// The attributes that a negotiator reads or sets by name.
namespace parley::attr {

using classad::Name;

inline constexpr Name kAccountingGroup{"AccountingGroup"};
inline constexpr Name kActivity{"Activity"};
inline constexpr Name kAllowedJobDuration{"AllowedJobDuration"};
inline constexpr Name kChildCurrentRank{"ChildCurrentRank"};
inline constexpr Name kChildName{"ChildName"};
inline constexpr Name kChildRetirementTimeRemaining{"ChildRetirementTimeRemaining"};
inline constexpr Name kChildState{"ChildState"};
inline constexpr Name kClusterId{"ClusterId"};
inline constexpr Name kConcurrencyLimits{"ConcurrencyLimits"};
inline constexpr Name kCpus{"Cpus"};
inline constexpr Name kCurrentTime{"CurrentTime"};
inline constexpr Name kDaemonShutdown{"DaemonShutdown"};
inline constexpr Name kDisk{"Disk"};
inline constexpr Name kGlobalJobId{"GlobalJobId"};
inline constexpr Name kJobPrio{"JobPrio"};
inline constexpr Name kJobStart{"JobStart"};
inline constexpr Name kJobStatus{"JobStatus"};
inline constexpr Name kMachine{"Machine"};
inline constexpr Name kMachineResources{"MachineResources"};
inline constexpr Name kMemory{"Memory"};
inline constexpr Name kMyAddress{"MyAddress"};
inline constexpr Name kMyType{"MyType"};
inline constexpr Name kName{"Name"};
inline constexpr Name kNegotiatorRequirements{"NegotiatorRequirements"};
inline constexpr Name kPartitionableSlot{"PartitionableSlot"};
inline constexpr Name kDynamicSlot{"DynamicSlot"};
inline constexpr Name kPreemptingAccountingGroup{"PreemptingAccountingGroup"};
inline constexpr Name kPreemptingConcurrencyLimits{"PreemptingConcurrencyLimits"};
inline constexpr Name kPreemptingUser{"PreemptingUser"};
inline constexpr Name kProcId{"ProcId"};
inline constexpr Name kPslotRollupInformation{"PslotRollupInformation"};
inline constexpr Name kRank{"Rank"};
inline constexpr Name kRemoteUser{"RemoteUser"};
inline constexpr Name kRequestCpus{"RequestCpus"};
inline constexpr Name kRequestDisk{"RequestDisk"};
inline constexpr Name kRequestMemory{"RequestMemory"};
inline constexpr Name kRequirements{"Requirements"};
inline constexpr Name kRetirementTimeRemaining{"RetirementTimeRemaining"};
inline constexpr Name kSlotId{"SlotID"};
inline constexpr Name kSlotWeight{"SlotWeight"};
inline constexpr Name kSpreadBy{"SpreadBy"};
inline constexpr Name kSpreadSet{"SpreadSet"};
inline constexpr Name kState{"State"};
inline constexpr Name kUser{"User"};
inline constexpr Name kWantMatching{"WantMatching"};
inline constexpr Name kWorkingCm{"WorkingCM"};

}  // namespace parley::attr
