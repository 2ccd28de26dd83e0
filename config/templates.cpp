#include "config/templates.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <vector>

#include "classad/ascii.hpp"
#include "config/reference.hpp"

namespace parley::config {
namespace {

/// In settings, <2> is the second argument, <2|text> has a default, and <2+> runs to the last argument.
struct Template {
  std::string_view category;
  std::string_view names;  ///< Several names may share their settings.
  std::string_view settings{};
  std::size_t required_arguments = 0;
};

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
    {"ROLE", "get_htcondor_submit", "use SECURITY : get_htcondor_idtokens\nuse ROLE : Submit"},

    {"SECURITY", "With_Authentication",
     "SEC_DEFAULT_AUTHENTICATION = required\nSEC_DEFAULT_INTEGRITY = required"},
    {"SECURITY", "Strong", "use SECURITY : With_Authentication\nSEC_DEFAULT_ENCRYPTION = required"},
    {"SECURITY", "FIPS", "use SECURITY : Strong\nSEC_DEFAULT_CRYPTO_METHODS = AES,3DES\nFIPS = True"},
    {"SECURITY", "recommended recommended_v24_0", R"(
        use SECURITY : Strong
        ALLOW_ADMINISTRATOR = <1|condor>@* condor@password <2|root@*> <3+>
        ALLOW_DAEMON = <1|condor>@*  condor@password
        ALLOW_NEGOTIATOR = <1|condor>@* condor@password
        ALLOW_READ = *
        ALLOW_WRITE = *
        SEC_CLIENT_AUTHENTICATION = OPTIONAL
        SEC_READ_AUTHENTICATION = OPTIONAL
        SECURITY_MODEL = 24.0)"},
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
        use SECURITY : recommended
        SEC_CLIENT_AUTHENTICATION_METHODS = $(SEC_DEFAULT_AUTHENTICATION_METHODS),ANONYMOUS
        SEC_READ_AUTHENTICATION_METHODS = $(SEC_DEFAULT_AUTHENTICATION_METHODS),ANONYMOUS
        TRUST_DOMAIN = $(CONDOR_HOST))"},
    {"SECURITY", "User_Based", R"(
        if $(CondorIsAdmin)
          use SECURITY : recommended
        else
          use SECURITY : recommended($(USERNAME))
          ALLOW_WRITE = $(USERNAME)@$(UID_DOMAIN)
        endif)"},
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
    {"POLICY",
     "Desktop_Hours Desktop_Idle Hold_If_Cpus_Exceeded Hold_If_Disk_Exceeded Hold_If_Memory_Exceeded "
     "Hold_If_Runtime_Exceeds OnlyRegisteredCheckpointDestinations Preempt_If_Cpus_Exceeded "
     "Preempt_If_Disk_Exceeded Preempt_If_Memory_Exceeded Preempt_If_Runtime_Exceeds "
     "Startd_Publish_CpusUsage"},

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
    {"FEATURE", "Remote_Config Remote_Runtime_Config", "ALLOW_CONFIG = $(ALLOW_ADMINISTRATOR)"},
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
    {"FEATURE", "OAuth", "DAEMON_LIST = $(DAEMON_LIST),CREDMON_OAUTH"},
    {"FEATURE", "PelicanCache", "DAEMON_LIST = $(DAEMON_LIST) PELICANCACHE"},
    {"FEATURE", "ScheddCronContinuous ScheddCronOneShot StartdCronContinuous StartdCronOneShot", "", 2},
    {"FEATURE",
     "ContinuousCronHook OneShotCronHook ScheddCronPeriodic StartdCronPeriodic SetJobAttrFromUserMap", "", 3},
    {"FEATURE", "PeriodicCronHook", "", 4},
    {"FEATURE", "Monitor", "", 5},
    {"FEATURE",
     "CommonCloudAttributesAWS CommonCloudAttributesGoogle DefaultCheckpointDestination GPUs GPUsMonitor "
     "HPC_Annex JobsHaveInstanceIDs PelicanRetryPolicy Policy_Hours_To_Start StaticSlots"},
};

const Template* find_template(std::string_view category, std::string_view name) {
  const auto is_named = [&](std::string_view each) { return name.empty() || ascii::iequals(each, name); };
  const auto* found = std::ranges::find_if(kTemplates, [&](const Template& each) {
    return ascii::iequals(each.category, category) && std::ranges::any_of(ascii::items(each.names), is_named);
  });
  return found == std::end(kTemplates) ? nullptr : found;
}

/// `placeholder` is what stands between the angle brackets.
std::string_view fill(std::string_view placeholder, const std::vector<std::string_view>& arguments) {
  if (const std::size_t index = placeholder[0] - '1'; index < arguments.size()) {
    const std::string_view last =
        placeholder.substr(1).starts_with('+') ? arguments.back() : arguments[index];
    return {arguments[index].begin(), last.end()};
  }
  const auto bar = placeholder.find('|');
  return bar == std::string_view::npos ? "" : placeholder.substr(bar + 1);
}

}  // namespace

bool has_template(std::string_view category, std::string_view name) {
  return find_template(category, name) != nullptr;
}

std::string instantiate_template(std::string_view category, std::string_view name, std::string_view arguments,
                                 Budget& budget) {
  budget.spend(Budget::kPerFile);
  if (!has_template(category, "")) {
    throw Refusal{fmt::format(
        "'{}' is not a category of templates: expected ROLE, SECURITY, POLICY or FEATURE", category)};
  }
  const Template* found = find_template(category, name);
  if (found == nullptr) throw Refusal{fmt::format("{} has no template '{}'", category, name)};
  auto given = split_arguments(arguments);
  std::erase(given, "");
  if (given.size() < found->required_arguments) {
    throw Refusal{fmt::format("{} : {} needs {} argument(s)", category, name, found->required_arguments)};
  }
  std::string lines;
  std::string_view rest = found->settings;
  for (auto open = rest.find('<'); open != std::string_view::npos; open = rest.find('<')) {
    const auto close = rest.find('>', open);
    grow(lines, rest.substr(0, open), budget);
    grow(lines, fill(rest.substr(open + 1, close - open - 1), given), budget);
    rest.remove_prefix(close + 1);
  }
  return lines.append(rest);
}

}  // namespace parley::config
