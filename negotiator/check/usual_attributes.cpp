#include "negotiator/check/usual_attributes.hpp"

#include <array>
#include <initializer_list>

namespace parley::check {
namespace {

constexpr std::string_view kOfEveryAd = "CondorPlatform CondorVersion CurrentTime MyType TargetType";

constexpr std::string_view kOfAdvertised =
    "AuthenticatedIdentity AuthenticationMethod DaemonStartTime LastHeardFrom Machine MyAddress "
    "MyCurrentTime Name";

/// A claimed slot shows these of its job.
constexpr std::string_view kOfSlotsAndJobs =
    "AccountingGroup ConcurrencyLimits CpusUsage DiskUsage ExecutableSize FileSystemDomain GlobalJobId "
    "GPUsMemoryUsage GPUsUsage ImageSize JobUniverse MaxJobRetirementTime MemoryUsage NiceUser Rank "
    "RemoteOwner Requirements ResidentSetSize StartdIpAddr";

constexpr std::string_view kOfSlotsOnly =
    "Activity Arch AssignedGPUs AvailableGPUs ChildCpus ChildMemory ChildRemoteUser ChildState ClientMachine "
    "ClockDay ClockMin CondorLoadAvg ConsoleIdle CpuBusy Cpus CurrentRank DedicatedScheduler DetectedCpus "
    "DetectedMemory Disk Draining DSlotId DynamicSlot EnteredCurrentActivity EnteredCurrentState GPUs "
    "HasContainer "
    "HasDocker HasFileTransfer HasSingularity JobStart JobStarts KeyboardIdle KFlops LoadAvg "
    "MachineMaxVacateTime MachineResources Memory Microarch Mips NumDynamicSlots Offline OpSys OpSysAndVer "
    "OpSysLegacy OpSysMajorVer OpSysName OpSysShortName OpSysVer PartitionableSlot PreemptingOwner "
    "PreemptingRank PreemptingUser RemoteAutoregroup RemoteGroup RemoteGroupQuota RemoteGroupResourcesInUse "
    "RemoteNegotiatingGroup RemoteScheddName RemoteUser RemoteUserFloor RemoteUserPrio "
    "RemoteUserResourcesInUse RetirementTimeRemaining SlotID SlotType SlotTypeID SlotWeight Start State "
    "TotalClaimRunTime TotalCondorLoadAvg TotalCpus TotalDisk TotalGPUs TotalJobRunTime TotalLoadAvg "
    "TotalMemory TotalSlotCpus TotalSlotDisk TotalSlotGPUs TotalSlotMemory TotalSlots UidDomain "
    "VirtualMemory";

constexpr std::string_view kOfJobsOnly =
    "AcctGroup AcctGroupUser ClusterId Cmd DAGManJobId EnteredCurrentStatus JobBatchName JobPrio JobRunCount "
    "JobStatus MaxHosts MinHosts NumJobStarts NumShadowStarts Owner ProcId QDate RequestCpus RequestDisk "
    "RequestGPUs RequestMemory RequireGPUs SubmitterAutoregroup SubmitterGroup SubmitterGroupQuota "
    "SubmitterGroupResourcesInUse SubmitterNegotiatingGroup SubmitterUserPrio SubmitterUserResourcesInUse "
    "SubmittorPrio User";

constexpr std::string_view kOfSubmittersOnly =
    "FlockedJobs HeldJobs IdleJobs LocalJobsIdle LocalJobsRunning RunningJobs ScheddIpAddr ScheddName "
    "SchedulerJobsIdle SchedulerJobsRunning SubmitterTag WeightedIdleJobs WeightedRunningJobs";

constexpr std::string_view kOfNegotiatorsOnly =
    "DaemonCoreDutyCycle DaemonLastReconfigTime DetectedCpus DetectedMemory MonitorSelfAge "
    "MonitorSelfCPUUsage "
    "MonitorSelfImageSize MonitorSelfRegisteredSocketCount MonitorSelfResidentSetSize "
    "MonitorSelfSecuritySessions MonitorSelfTime NegotiatorIpAddr ParleyQuestions RealUid "
    "RecentDaemonCoreDutyCycle UpdateSequenceNumber UpdatesHistory UpdatesLost UpdatesSequenced UpdatesTotal";

constexpr std::string_view kOfEachCycle =
    "ActiveSubmitterCount CandidateSlots CpuTime Duration End MatchRate MatchRateSustained Matches "
    "NumIdleJobs "
    "NumJobsConsidered NumSchedulers Period Phase1CpuTime Phase1Duration Phase2CpuTime Phase2Duration "
    "Phase3CpuTime Phase3Duration Phase4CpuTime Phase4Duration PieSpins Pies PrefetchCpuTime "
    "PrefetchDuration "
    "Rejections ScheddsOutOfTime SlotShareIter SubmittersFailed SubmittersOutOfTime SubmittersShareLimit "
    "Time "
    "TotalSlots TrimmedSlots";

NameSet names_in(std::initializer_list<std::string_view> lists) {
  NameSet names;
  for (const std::string_view list : lists) {
    for (const std::string_view name : ascii::items(list)) names.emplace(name);
  }
  return names;
}

}  // namespace

const NameSet& usual_attributes(AdKind kind) {
  static const std::array by_kind{names_in({kOfEveryAd, kOfAdvertised, kOfSlotsAndJobs, kOfSlotsOnly}),
                                  names_in({kOfEveryAd, kOfSlotsAndJobs, kOfJobsOnly}),
                                  names_in({kOfEveryAd, kOfAdvertised, kOfSubmittersOnly})};
  return by_kind.at(static_cast<std::size_t>(kind));
}

const NameSet& negotiator_attributes() {
  static const NameSet all = [] {
    NameSet names = names_in({kOfEveryAd, kOfAdvertised, kOfNegotiatorsOnly});
    for (const std::string_view name : ascii::items(kOfEachCycle))
      names.insert("LastNegotiationCycle" + std::string{name} + '0');
    return names;
  }();
  return all;
}

}  // namespace parley::check
