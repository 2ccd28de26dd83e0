#include "config/knob_table.hpp"

namespace parley::config::table {
namespace {

constexpr Knob kGroups[] = {
    {"GROUP_NAMES", list, "", "The accounting groups. A dot joins a group to its parent."},
    {"GROUP_QUOTA_<group>", real, "", "The group's quota, in slot weight.", kCount},
    {"GROUP_QUOTA_DYNAMIC_<group>",
     real,
     "",
     "The group's quota, as a fraction of what fixed quotas leave of its parent's.",
     {0, 1}},
    {"GROUP_ACCEPT_SURPLUS", boolean, "false", "Whether groups may use quota that others leave unused."},
    {"GROUP_ACCEPT_SURPLUS_<group>", boolean, "", "GROUP_ACCEPT_SURPLUS for one group."},
    {"GROUP_AUTOREGROUP", boolean, "false",
     "Whether groups' submitters negotiate once more with the root group."},
    {"GROUP_AUTOREGROUP_<group>", boolean, "", "GROUP_AUTOREGROUP for one group."},
    {"GROUP_SORT_EXPR", expression,
     "ifThenElse(GroupResourcesAllocated>0.0, GroupResourcesInUse/GroupResourcesAllocated, 3.40282e+38)",
     "Groups negotiate in rising order of this value. It can use AccountingGroup, GroupQuota, "
     "GroupResourcesAllocated, GroupResourcesInUse and GroupDominantShare. HTCondor's default differs."},
    {"GROUP_QUOTA_MAX_ALLOCATION_ROUNDS", integer, "3",
     "The most times that a cycle divides the pool among the groups.", kPositiveCount,
     "HFS_MAX_ALLOCATION_ROUNDS"},
    {"GROUP_QUOTA_ROUND_ROBIN_RATE", real, "1e100",
     "The slot weight that a group may gain before the next group has a turn.", kAtLeastOne,
     "HFS_ROUND_ROBIN_RATE"},
    {"NEGOTIATOR_ALLOW_QUOTA_OVERSUBSCRIPTION", boolean, "true",
     "Whether static quotas may add up to more than their parent's. If not, they are scaled down."},
    {"NEGOTIATOR_STRICT_ENFORCE_QUOTA", boolean, "true",
     "Whether a group is also held to what is left of its ancestors' quotas."},
    {"NEGOTIATOR_SLOT_POOLSIZE_CONSTRAINT",
     expression,
     "",
     "The slots that count towards the size of the pool.",
     {},
     "GROUP_DYNAMIC_MACH_CONSTRAINT"},
};

constexpr Knob kWeights[] = {
    {"NEGOTIATOR_USE_SLOT_WEIGHTS", boolean, "true",
     "Whether a slot counts as its SlotWeight rather than as 1."},
    {"NEGOTIATOR_USE_WEIGHTED_DEMAND", boolean, "true",
     "Whether demand is the jobs' weight rather than their number."},
    {"SLOT_WEIGHT", expression, "Cpus", "The weight of a slot that has no SlotWeight."},
    {"FORCE_NEGOTIATOR_SLOT_WEIGHT", boolean, "false",
     "Whether SLOT_WEIGHT replaces every slot's own SlotWeight."},
    {"SCHEDD_USE_SLOT_WEIGHT", boolean, "true",
     "Whether jobs are weighed when demand is reckoned from their ads."},
    {"SCHEDD_SLOT_WEIGHT", expression, "", "The weight of a job in that demand."},
};

constexpr Knob kMatching[] = {
    {"NEGOTIATOR_SLOT_CONSTRAINT", expression, "", "The slots that take part."},
    {"NEGOTIATOR_SUBMITTER_CONSTRAINT", expression, "", "The submitters that take part."},
    {"NEGOTIATOR_JOB_CONSTRAINT", expression, "", "The jobs that take part."},
    {"NEGOTIATOR_PRE_JOB_RANK", expression,
     "(10000000 * My.Rank) + (1000000 * (RemoteOwner =?= UNDEFINED)) - (100000 * Cpus) - Memory",
     "Ranks the slots that match a job, ahead of the job's own Rank. Higher is better."},
    {"NEGOTIATOR_POST_JOB_RANK", expression,
     "(RemoteOwner =?= UNDEFINED) * (ifthenElse(isUndefined(KFlops), 1000, Kflops) - SlotID - "
     "1.0e10*(Offline=?=True))",
     "Ranks the slots that the job's own Rank leaves tied."},
    {"NEGOTIATOR_DEPTH_FIRST", boolean, "false",
     "Whether a partitionable slot is filled with like jobs before the next is taken."},
    {"NEGOTIATOR_MATCH_EXPRS", list, "", "Macros whose expressions are added to the slot ad of each match."},
    {"NEGOTIATOR_TRIM_SHUTDOWN_THRESHOLD", expression, "0",
     "Leaves out slots that would shut down within this many seconds; 0 leaves out none. It may read the "
     "negotiator's own ad."},
    {"MATCH_WORKING_CM_SLOTS", boolean, "false",
     "Whether slots that are working for another central manager take part."},
    {"REMOVE_SIGNIFICANT_ATTRIBUTES", list, "CpusUsage,DiskUsage,GPUsUsage,MemoryUsage,ResidentSetSize",
     "Attributes that schedds are not asked to tell jobs apart by."},
    {"REMOVE_SIGNIFICANT_ATTRIBUTES_REGEX", text, "^Slot[0-9]*_", "A pattern for more such attributes."},
    {"STARTD_JOB_ATTRS", list, "",
     "Attributes that startds copy from running jobs. In the pool's ranks and preemption policy, their bare "
     "names mean the slot's, so schedds are not asked for them."},
    {"SYSTEM_STARTD_JOB_ATTRS", list,
     "ImageSize, ExecutableSize, JobUniverse, NiceUser, CPUsUsage, ResidentSetSize, ProportionalSetSizeKb, "
     "MemoryUsage, DiskUsage, StdoutMtime, StderrMtime, ScratchDirFileCount",
     "More such attributes."},
    {"STARTD_JOB_EXPRS", list, "", "An old name for STARTD_JOB_ATTRS. Both lists count."},
    {"CONCURRENCY_LIMIT_DEFAULT", real, "2308032",
     "The size of a concurrency limit that is not set otherwise."},
    {"CONCURRENCY_LIMIT_DEFAULT_<prefix>", real, "", "The same for limits named prefix.something."},
    {"<name>_LIMIT", real, "", "The size of the concurrency limit of this name."},
    {"NEGOTIATOR_CLASSAD_USER_MAP_NAMES", list, "", "The maps that userMap() can use."},
    {"CLASSAD_USER_MAPFILE_<map>", text, "", "The file that holds the map."},
    {"CLASSAD_USER_MAPDATA_<map>", text, "", "The map's lines, in place of a file."},
};

constexpr Knob kPreemption[] = {
    {"NEGOTIATOR_CONSIDER_PREEMPTION", boolean, "true", "Whether a job may take a claimed slot at all."},
    {"NEGOTIATOR_CONSIDER_EARLY_PREEMPTION", boolean, "false",
     "Whether a slot may be preempted while its job has retirement time left."},
    {"ALLOW_PSLOT_PREEMPTION", boolean, "false",
     "Whether several dynamic slots may be preempted to make room for one job."},
    {"PREEMPTION_REQUIREMENTS", expression, "False", "When a job may preempt another submitter's claim."},
    {"PREEMPTION_RANK", expression,
     "(RemoteUserPrio * 1000000) - ifThenElse(isUndefined(TotalJobRuntime), 0, TotalJobRuntime)",
     "Ranks the slots that could be preempted. Higher is preempted first."},
};

constexpr Knob kPriorities[] = {
    {"PRIORITY_HALFLIFE", real, "86400", "The seconds in which past use loses half its weight.", {.min = 0}},
    {"DEFAULT_PRIO_FACTOR", real, "1000", "The priority factor of a new submitter."},
    {"GROUP_PRIO_FACTOR_<group>", real, "", "The priority factor of a new submitter in this group."},
    {"REMOTE_PRIO_FACTOR", real, "10000000",
     "The priority factor of a new submitter from outside ACCOUNTANT_LOCAL_DOMAIN."},
    {"NICE_USER_PRIO_FACTOR", real, "10000000000", "The priority factor of a new nice-user submitter."},
    {"ACCOUNTANT_LOCAL_DOMAIN", text, "", "The domain of local submitters. Unset, all are local."},
    {"NEGOTIATOR_IGNORE_USER_PRIORITIES", boolean, "false",
     "Whether submitters are served without a fair-share limit."},
    {"USE_GLOBAL_JOB_PRIOS", boolean, "false",
     "Whether JobPrio orders a submitter's jobs across schedds. The schedds must set it too."},
    {"MAX_GLOBAL_JOB_PRIOS", integer, "500",
     "How many of a submitter's JobPrio values a schedd then lists, from the highest down. It is the "
     "schedds' "
     "knob, which Parley reads where it stands in for them."},
    {"NEGOTIATOR_DISCOUNT_SUSPENDED_RESOURCES", boolean, "false",
     "Whether suspended slots are free of charge."},
    {"ACCOUNTANT_DATABASE_FILE", text, "$(SPOOL)/Accountantnew.log",
     "Where condor_negotiator keeps its priorities."},
};

constexpr Knob kPolicies[] = {
    {"PARLEY_POLICY_VERSION", integer, "0", "Set it to 1 to use the other knobs of this section.", {0, 1}},
    {"PARLEY_FAIR_SHARE", text, "htcondor",
     "How the pool is shared: htcondor, or by dominant resource with dominant."},
    {"PARLEY_DOMINANT_RESOURCES", list, "all", "The resources that count towards a dominant share."},
    {"PARLEY_RESERVATION_REQUIREMENTS", expression, "false", "Which jobs may get a reservation."},
    {"PARLEY_RESERVATION_DELAY", integer, "3600", "The seconds that such a job waits first.", kCount},
    {"PARLEY_RESERVATION_TIMEOUT", integer, "86400", "The seconds that a reservation lasts at most.", kCount},
    {"PARLEY_MAX_RESERVATIONS", integer, "1", "The most reservations in the pool at one time.", kCount},
    {"PARLEY_SPREAD_KEYS", list, "", "The slot attributes that jobs may spread over."},
    {"PARLEY_SETUP_REQUESTS", boolean, "false",
     "Whether a job's SetupRequest attributes raise its requests."},
    {"PARLEY_PREEMPTION", text, "",
     "How victims are chosen: htcondor, cheapest or none. Unset, NEGOTIATOR_CONSIDER_PREEMPTION decides."},
    {"PARLEY_GROUP_MAX_<group>", text, "",
     "The most that the group and its subgroups may hold of each resource, such as [ GPUs = 4; Cpus = 40 ]."},
    {"PARLEY_PARTITIONS", list, "",
     "Sets of slots that are shared on their own, in this order. A partition's name and a dot before a knob "
     "set that knob for the partition."},
    {"PARLEY_PARTITION_<partition>", expression, "",
     "The slots of the partition, unless an earlier one takes them."},
};

constexpr KnobSection kCycleSections[] = {
    {"Groups", kGroups},         {"Weights", kWeights},       {"Matching", kMatching},
    {"Preemption", kPreemption}, {"Priorities", kPriorities}, {"Policies beyond HTCondor's", kPolicies},
};

}  // namespace

std::span<const KnobSection> cycle_sections() {
  return kCycleSections;
}

}  // namespace parley::config::table
