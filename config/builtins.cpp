#include "config/builtins.hpp"

#include <map>
#include <utility>

#include "classad/ascii.hpp"
#include "config/host.hpp"
#include "config/knobs.hpp"

namespace parley::config {

namespace {

constexpr std::pair<std::string_view, std::string_view> kDefaults[] = {
    {"SUBSYSTEM", "NEGOTIATOR"},
    {"LOCALNAME", "NEGOTIATOR"},
    {"OPSYS", "LINUX"},
    {"OPSYSLEGACY", "LINUX"},
    {"UNAME_OPSYS", "Linux"},

    {"IsWindows", "false"},
    {"IsNegotiator", "true"},
    {"IsCollector", "false"},
    {"IsMaster", "false"},
    {"IsSchedd", "false"},
    {"IsShadow", "false"},
    {"IsStartd", "false"},
    {"IsStarter", "false"},
    {"IsSubmit", "false"},
    {"IsTool", "false"},
    {"MINUTE", "60"},
    {"HOUR", "3600"},
    {"DETECTED_CPUS_LIMIT", "$(DETECTED_CPUS)"},
    {"NUM_CPUS", "$(DETECTED_CPUS_LIMIT)"},

    // Fragments that preemption policies are written with.
    {"StateTimer", "(time() - EnteredCurrentState)"},
    {"ActivityTimer", "(time() - EnteredCurrentActivity)"},
    {"STANDARD", "1"},
    {"VANILLA", "5"},
    {"MPI", "8"},
    {"VM", "13"},
    {"IsStandard", "(TARGET.JobUniverse == $(STANDARD))"},
    {"IsVanilla", "(TARGET.JobUniverse == $(VANILLA))"},
    {"IsMPI", "(TARGET.JobUniverse == $(MPI))"},
    {"IsVM", "(TARGET.JobUniverse == $(VM))"},

    {"RELEASE_DIR", "/usr"},
    {"BIN", "$(RELEASE_DIR)/bin"},
    {"SBIN", "$(RELEASE_DIR)/sbin"},
    {"LIB", "$(RELEASE_DIR)/lib"},
    {"LIBEXEC", "$(RELEASE_DIR)/libexec"},
    {"LOCAL_DIR", "$(TILDE)"},
    {"ETC", "$(LOCAL_DIR)"},
    {"LOG", "$(LOCAL_DIR)/log"},
    {"SPOOL", "$(LOCAL_DIR)/spool"},
    {"EXECUTE", "$(LOCAL_DIR)/execute"},
    {"LOCK", "$(LOG)"},
    {"RUN", "$(LOCK)"},
    {"MAX_DEFAULT_LOG", "10 Mb"},
    {"DAEMON_LIST", "MASTER"},
    {"MASTER", "$(SBIN)/condor_master"},
    {"NEGOTIATOR", "$(SBIN)/condor_negotiator"},
    {"HAD", "$(SBIN)/condor_had"},
    {"REPLICATION", "$(SBIN)/condor_replication"},

    {"COLLECTOR_NAME", "My Pool - $(CONDOR_HOST)"},
    {"COLLECTOR_USES_SHARED_PORT", "true"},
    {"CONDOR_ADMIN", "root@$(FULL_HOSTNAME)"},
    {"UID_DOMAIN", "$(FULL_HOSTNAME)"},
    {"FILESYSTEM_DOMAIN", "$(FULL_HOSTNAME)"},
    {"ACCOUNTING_DOMAIN", "$(UID_DOMAIN)"},
    {"NO_DNS", "false"},
    {"UPDATE_INTERVAL", "300"},
    {"UPDATE_COLLECTOR_WITH_TCP", "true"},
    {"SHARED_PORT_PORT", "$(COLLECTOR_PORT)"},

    {"SEC_DEFAULT_AUTHENTICATION_TIMEOUT", "20"},
    {"SEC_TOKEN_ISSUER_KEY", "POOL"},
};

}  // namespace

std::string_view builtin(std::string_view name) {
  static const std::map<std::string_view, std::string_view, ascii::ILess> defaults{std::begin(kDefaults),
                                                                                   std::end(kDefaults)};
  if (const Knob* knob = find_named_knob(name); knob != nullptr && !knob->default_value.empty())
    return knob->default_value;
  if (const auto found = defaults.find(name); found != defaults.end()) return found->second;
  return detected(name);
}

}  // namespace parley::config
