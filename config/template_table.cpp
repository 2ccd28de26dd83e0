#include "config/template_table.hpp"

namespace parley::config {
namespace {

constexpr Template kTemplates[] = {
    {"ROLE", "CentralManager", "DAEMON_LIST = $(DAEMON_LIST) COLLECTOR NEGOTIATOR"},
    {"ROLE", "Execute", "DAEMON_LIST = $(DAEMON_LIST) STARTD"},
    {"ROLE", "Submit", "DAEMON_LIST = $(DAEMON_LIST) SCHEDD"},
    {"ROLE", "Personal", R"(
        DAEMON_LIST = MASTER COLLECTOR NEGOTIATOR STARTD SCHEDD
        COLLECTOR_HOST = $(CONDOR_HOST):0
        CONDOR_HOST = 127.0.0.1)"},
    {"ROLE", "get_htcondor_central_manager",
     "use SECURITY : get_htcondor_idtokens\nuse ROLE : CentralManager"},
    {"ROLE", "get_htcondor_execute", "use SECURITY : get_htcondor_idtokens\nuse ROLE : Execute"},
    {"ROLE", "get_htcondor_submit", R"(
        use SECURITY : get_htcondor_idtokens
        use ROLE : Submit
        ALLOW_WRITE = $(ALLOW_WRITE) *)"},
    {"ROLE", "get_htcondor_submit", "use SECURITY : get_htcondor_idtokens\nuse ROLE : Submit", 0, {23, 10}},

    {"SECURITY", "With_Authentication",
     "SEC_DEFAULT_AUTHENTICATION = required\nSEC_DEFAULT_INTEGRITY = required"},
    {"SECURITY", "Strong", "use SECURITY : With_Authentication\nSEC_DEFAULT_ENCRYPTION = required"},
    {"SECURITY", "FIPS", "use SECURITY : Strong\nSEC_DEFAULT_CRYPTO_METHODS = AES,3DES\nFIPS = True"},
    {"SECURITY", "recommended", "use SECURITY : recommended_v24_0(<1+>)", 0, {23, 10}},
    {"SECURITY",
     "recommended_v24_0",
     R"(
        use SECURITY : Strong
        ALLOW_ADMINISTRATOR = <1|condor>@* condor@password <2|root@*> <3+>
        ALLOW_DAEMON = <1|condor>@*  condor@password
        ALLOW_NEGOTIATOR = <1|condor>@* condor@password
        ALLOW_READ = *
        ALLOW_WRITE = *
        SEC_CLIENT_AUTHENTICATION = OPTIONAL
        SEC_READ_AUTHENTICATION = OPTIONAL
        SECURITY_MODEL = 24.0)",
     0,
     {24, 0}},
    {"SECURITY", "recommended_v9_0", R"(
        use SECURITY : Strong
        ALLOW_ADMINISTRATOR = <1|condor>@* condor_pool@* <2|root@*> <3+>
        ALLOW_DAEMON = <1|condor>@*  condor_pool@*
        ALLOW_NEGOTIATOR = <1|condor>@* condor_pool@*
        ALLOW_READ = *
        ALLOW_WRITE = *
        SEC_READ_AUTHENTICATION = OPTIONAL
        SEC_READ_ENCRYPTION = OPTIONAL
        SEC_READ_INTEGRITY = OPTIONAL
        SECURITY_MODEL = 9.0)"},
    {"SECURITY", "get_htcondor_idtokens", R"(
        use SECURITY : Strong
        TRUST_DOMAIN = $(CONDOR_HOST)
        ALLOW_ADMINISTRATOR = root@* condor@$(TRUST_DOMAIN)
        ALLOW_DAEMON = condor@$(TRUST_DOMAIN)
        ALLOW_NEGOTIATOR = condor@$(TRUST_DOMAIN)
        ALLOW_READ = *
        ALLOW_WRITE = condor@$(TRUST_DOMAIN)
        SEC_CLIENT_AUTHENTICATION_METHODS = IDTOKENS, FS, ANONYMOUS
        SEC_DEFAULT_AUTHENTICATION_METHODS = IDTOKENS, FS
        SEC_READ_AUTHENTICATION_METHODS = IDTOKENS, FS, ANONYMOUS)"},
    {"SECURITY",
     "get_htcondor_idtokens",
     R"(
        use SECURITY : recommended
        SEC_CLIENT_AUTHENTICATION_METHODS = $(SEC_DEFAULT_AUTHENTICATION_METHODS),ANONYMOUS
        SEC_READ_AUTHENTICATION_METHODS = $(SEC_DEFAULT_AUTHENTICATION_METHODS),ANONYMOUS
        TRUST_DOMAIN = $(CONDOR_HOST))",
     0,
     {23, 10}},
    {"SECURITY", "User_Based", R"(
        use SECURITY : With_Authentication
        authuser = $(USERNAME)
        if $(CondorIsAdmin)
          authuser = condor
        endif
        ALLOW_ADMINISTRATOR = $(authuser)@$(CONDOR_HOST)
        ALLOW_DAEMON = $(authuser)@$(FULL_HOSTNAME) $(authuser)@$(IP_ADDRESS)
        ALLOW_NEGOTIATOR = $(authuser)@$(CONDOR_HOST)
        ALLOW_READ = *
        ALLOW_WRITE = $(authuser)@$(FULL_HOSTNAME) $(authuser)@$(IP_ADDRESS))"},
    {"SECURITY",
     "User_Based",
     R"(
        if $(CondorIsAdmin)
          use SECURITY : recommended
        else
          use SECURITY : recommended($(USERNAME))
          ALLOW_WRITE = $(USERNAME)@$(UID_DOMAIN)
        endif)",
     0,
     {23, 10}},
    {"SECURITY", "Host_Based", R"(
        ALLOW_ADMINISTRATOR = $(CONDOR_HOST)
        ALLOW_DAEMON = $(FULL_HOSTNAME) $(IPV4_ADDRESS) $(IPV6_ADDRESS)
        ALLOW_NEGOTIATOR = $(CONDOR_HOST)
        ALLOW_READ = *
        ALLOW_WRITE = $(FULL_HOSTNAME) $(IPV4_ADDRESS) $(IPV6_ADDRESS)
        LEGACY_ALLOW_SEMANTICS = TRUE)"},

    {"POLICY", "Always_Run_Jobs", R"(
        NEGOTIATOR_CONSIDER_PREEMPTION = False
        PREEMPTION_REQUIREMENTS = False
        START = True)"},
    {"POLICY", "Limit_Job_Runtimes",
     "MAX_JOB_RUNTIME = <1|24*3600>\nMaxJobRetirementTime = $(MAX_JOB_RUNTIME)+120"},
    {"POLICY", "UWCS_Desktop", R"(
        use FEATURE : UWCS_Desktop_Policy_Values
        NEGOTIATOR_POST_JOB_RANK = $(UWCS_NEGOTIATOR_POST_JOB_RANK)
        NEGOTIATOR_PRE_JOB_RANK = $(UWCS_NEGOTIATOR_PRE_JOB_RANK)
        PREEMPTION_RANK = $(UWCS_PREEMPTION_RANK)
        PREEMPTION_REQUIREMENTS = $(UWCS_PREEMPTION_REQUIREMENTS))"},
    {"POLICY", "Desktop", "use FEATURE : Policy_Expr_Fragments"},
    {"POLICY", "Preempt_If", "", 1},
    {"POLICY", "Want_Hold_If", "", 3},
    {"POLICY", "Desktop_Hours Desktop_Idle", "", 0, {23, 10, 19}},
    {"POLICY", "Hold_If_Runtime_Exceeds Preempt_If_Runtime_Exceeds", "MAX_JOB_RUNTIME = <1|24*3600>"},
    {"POLICY", "OnlyRegisteredCheckpointDestinations"},
    {"POLICY",
     "Hold_If_Cpus_Exceeded Hold_If_Disk_Exceeded Hold_If_Memory_Exceeded Preempt_If_Cpus_Exceeded "
     "Preempt_If_Disk_Exceeded Preempt_If_Memory_Exceeded Startd_Publish_CpusUsage"},

    {"FEATURE", "Policy_Expr_Fragments", R"--(
        ActivationTimer = ifThenElse(JobStart =!= UNDEFINED, (time() - JobStart), 0)
        LastCkpt = (time() - LastPeriodicCheckpoint)
        NonCondorLoadAvg = (LoadAvg - CondorLoadAvg))--"},
    {"FEATURE", "UWCS_Desktop_Policy_Values", R"--(
        use FEATURE : Policy_Expr_Fragments
        UWCS_NEGOTIATOR_POST_JOB_RANK = (RemoteOwner =?= UNDEFINED) * \
          (ifthenElse(isUndefined(KFlops), 1000, Kflops) - SlotID - 1.0e10*(Offline=?=True))
        UWCS_NEGOTIATOR_PRE_JOB_RANK = (10000000 * My.Rank) + (1000000 * (RemoteOwner =?= UNDEFINED)) - \
          (100000 * Cpus) - Memory
        UWCS_PREEMPTION_RANK = (RemoteUserPrio * 1000000) - \
          ifThenElse(isUndefined(TotalJobRuntime), 0, TotalJobRuntime)
        UWCS_PREEMPTION_REQUIREMENTS = ((SubmitterGroup =?= RemoteGroup) && \
          ($(StateTimer) > (1 * $(HOUR))) && (RemoteUserPrio > TARGET.SubmitterUserPrio * 1.2)) || \
          (MY.NiceUser == True))--"},
    {"FEATURE", "TestingMode_Policy_Values",
     "TESTINGMODE_PREEMPTION_RANK = 0\nTESTINGMODE_PREEMPTION_REQUIREMENTS = False"},
    {"FEATURE", "Remote_Runtime_Config",
     "ALLOW_CONFIG = $(ALLOW_ADMINISTRATOR)\nENABLE_RUNTIME_CONFIG = True"},
    {"FEATURE", "Remote_Config", R"(
        use FEATURE : Remote_Runtime_Config
        ENABLE_PERSISTENT_CONFIG = True
        PERSISTENT_CONFIG_DIR = $(SPOOL))"},
    {"FEATURE", "GPUs GPUsMonitor", "STARTD_JOB_ATTRS = $(STARTD_JOB_ATTRS) GPUsUsage GPUsMemoryUsage"},
    {"FEATURE", "HPC_Annex", R"--(
        DAEMON_LIST = $(DAEMON_LIST) AP_COLLECTOR
        ispersonal = "$(COLLECTOR_HOST)" == "127.0.0.1:0" || "$(COLLECTOR_HOST)" == "$(FULL_HOSTNAME):0"
        if $INT(ispersonal)
          COLLECTOR_HOST = $(FULL_HOSTNAME):$(COLLECTOR_PORT)
        endif)--"},
    {"FEATURE", "PartitionableSlot", R"(
        SLOT_TYPE_<1|1> = <2+|100%>
        SLOT_TYPE_<1|1>_PARTITIONABLE = true
        NUM_SLOTS_TYPE_<1|1> = 1)"},
    {"FEATURE", "ScheddUserMapFile", "CLASSAD_USER_MAPFILE_<1> = <2>", 2},
    {"FEATURE", "AssignAccountingGroup", "use FEATURE : ScheddUserMapFile(AssignAccountingGroup, <1>)", 1},
    {"FEATURE", "Adstash", "DAEMON_LIST = $(DAEMON_LIST),ADSTASH"},
    {"FEATURE", "ChildCollector", "DAEMON_LIST = $(DAEMON_LIST) COLLECTOR<1>"},
    {"FEATURE", "Ganglia", "DAEMON_LIST = $(DAEMON_LIST),GANGLIAD"},
    {"FEATURE", "KRB", "DAEMON_LIST = $(DAEMON_LIST),CREDMON_KRB"},
    {"FEATURE", "Librarian", "DAEMON_LIST = $(DAEMON_LIST) LIBRARIAN", 0, {25, 11}},
    {"FEATURE", "OAuth", "DAEMON_LIST = $(DAEMON_LIST),CREDMON_OAUTH"},
    {"FEATURE", "PelicanCache", "DAEMON_LIST = $(DAEMON_LIST) PELICANCACHE"},
    {"FEATURE", "ScheddCronContinuous ScheddCronOneShot StartdCronContinuous StartdCronOneShot", "", 2},
    {"FEATURE", "ContinuousCronHook OneShotCronHook ScheddCronPeriodic StartdCronPeriodic", "", 3},
    {"FEATURE", "SetJobAttrFromUserMap", R"(
        if <4?>
          use FEATURE : ScheddUserMapFile(<3>, <4>)
        endif)",
     3},
    {"FEATURE", "PeriodicCronHook", "", 4},
    {"FEATURE", "Monitor", "", 5},
    {"FEATURE", "CommonCloudAttributesAWS CommonCloudAttributesGoogle JobsHaveInstanceIDs StaticSlots"},
    {"FEATURE", "Policy_Hours_To_Start", "", 0, {23, 10, 19}},
    {"FEATURE", "DefaultCheckpointDestination", "", 0, {24, 1}},
    {"FEATURE", "PelicanRetryPolicy", "", 0, {25, 6}},
    {"FEATURE",
     "AssignProjectName",
     "use FEATURE : SetJobAttrFromUserMap(ProjectName, Owner, <1+>)",
     1,
     {25, 11}},

    {"EXPERIMENTAL", "CollectorNode", "DAEMON_LIST = $(DAEMON_LIST) COLLECTOR<1>"},
    {"EXPERIMENTAL", "HAD", "DAEMON_LIST = $(DAEMON_LIST) HAD REPLICATION\nHAD_USE_REPLICATION = TRUE"},
    {"EXPERIMENTAL", "HADReplication HADFixedPort", R"(
        HAD_CONTROLLEE = <1>
        HAD_LIST = $(HAD_LIST) <2>:<3>
        MASTER_<1>_CONTROLLER = HAD
        REPLICATION_LIST = $(REPLICATION_LIST) <2>:<4>)"},
    {"EXPERIMENTAL", "HADSharedPort",
     "use EXPERIMENTAL : HADReplication(<1>, <2>, $(SHARED_PORT_PORT), $(SHARED_PORT_PORT))"},

    // These are lists for `condor_config_val -writeconfig`, of which one also reads as settings.
    {"UPGRADE", "Discard DiscardX DiscardIfX Discard_VMware"},
    {"UPGRADE", "DiscardIf", "MAX_NEGOTIATOR_LOG = 1000000\nMAX_NEGOTIATOR_MATCH_LOG = 1000000"},
};

}  // namespace

std::span<const Template> template_table() {
  return kTemplates;
}

}  // namespace parley::config
