#include <vector>

#include "classad/ascii.hpp"
#include "config/knob_table.hpp"

namespace parley::config::table {
namespace {

constexpr Knob ignored(std::string_view name, KnobType type, std::string_view default_value,
                       std::string_view why, std::string_view acts_as = {}) {
  return {.name = name, .type = type, .default_value = default_value, .why_ignored = why, .acts_as = acts_as};
}

constexpr std::string_view kJudgedAfresh = "Preemption is always judged afresh.";
constexpr std::string_view kNoCrossSlot = "A slot is not given the priorities of its machine's other slots.";
constexpr std::string_view kNoCategories = "Parley's log has no debug categories.";
constexpr std::string_view kNoStartds = "Parley never contacts a startd.";
constexpr std::string_view kAllRequests = "Parley has all requests in hand before it decides.";

constexpr Knob kIgnored[] = {
    ignored("NEGOTIATOR_MATCHLIST_CACHING", boolean, "true",
            "Every match goes to the best slot as things then stand.", "false"),
    ignored("PREEMPTION_REQUIREMENTS_STABLE", boolean, "true", kJudgedAfresh, "false"),
    ignored("PREEMPTION_RANK_STABLE", boolean, "true", kJudgedAfresh, "false"),
    ignored("NEGOTIATOR_IGNORE_JOB_RANKS", boolean, "false", "A job's Rank always counts.", "false"),
    ignored("NEGOTIATOR_CROSS_SLOT_PRIOS", boolean, "false", kNoCrossSlot, "false"),
    ignored("STARTD_AD_REEVAL_EXPR", expression, "",
            "Slots with WantAdRevaluate are treated like any others."),
    ignored("ACCOUNTANT_HOST", text, "", "Accounting is part of the negotiator, as it is in HTCondor."),
    ignored("MAX_ACCOUNTANT_DATABASE_SIZE", integer, "1000000", "The SQLite database needs no compacting."),
    ignored("NEGOTIATOR_INFORM_STARTD", boolean, "false", kNoStartds, "false"),
    ignored("NEGOTIATOR_USE_NONBLOCKING_STARTD_CONTACT", boolean, "true", kNoStartds),
    ignored("NEGOTIATOR_PREFETCH_REQUESTS", boolean, "true", kAllRequests, "true"),
    ignored("NEGOTIATOR_PREFETCH_REQUESTS_MAX_TIME", integer, "60", kAllRequests),
    ignored("NEGOTIATOR_PREFETCH_REQUESTS_TIMEOUT", integer, "$(NEGOTIATOR_TIMEOUT)", kAllRequests),
    ignored("NEGOTIATOR_RESOURCE_REQUEST_LIST_SIZE", integer, "200", kAllRequests),
    ignored("USE_RESOURCE_REQUEST_COUNTS", boolean, "true", "Like jobs are always taken together.", "true"),
    ignored("NEGOTIATOR_SOCKET_CACHE_SIZE", integer, "500", "Parley has no cache of connections to size."),
    ignored("NEGOTIATOR_MAX_TIME_PER_PIESPIN", integer, "120",
            "A submitter's turn never waits for a schedd."),
    ignored("NEGOTIATOR_DEBUG", list, "D_MATCH", kNoCategories, "D_MATCH"),
};

/// Knobs whose defaults no one needs, and that are ignored for one reason. NAME=VALUE gives Knob::acts_as.
struct IgnoredAlike {
  std::string_view names;
  std::string_view why;
};

constexpr std::string_view kOwnTimeouts = "Timeouts are used as they are written.";
constexpr std::string_view kPlainLog = "parleyd appends to its log file, and takes no lock on it.";
constexpr std::string_view kOpenFiles = "parleyd keeps the limit on open files that it was started with.";

constexpr IgnoredAlike kOfNegotiators[] = {
    {"NEGOTIATOR_ACCOUNTANT_LOG NEGOTIATOR_AUDIT_LOG NEGOTIATOR_COMMAND_LOG NEGOTIATOR_CONFIG_LOG "
     "NEGOTIATOR_DAEMONCORE_LOG NEGOTIATOR_ERROR_LOG NEGOTIATOR_HOSTNAME_LOG NEGOTIATOR_JOB_LOG "
     "NEGOTIATOR_MACHINE_LOG NEGOTIATOR_NETWORK_LOG NEGOTIATOR_PROTOCOL_LOG NEGOTIATOR_SECURITY_LOG "
     "NEGOTIATOR_STATS_LOG NEGOTIATOR_STATUS_LOG",
     kNoCategories},
    {"NEGOTIATOR_LOCK NEGOTIATOR_LOG_KEEP_OPEN=true TRUNC_NEGOTIATOR_LOG_ON_OPEN=false "
     "TRUNC_NEGOTIATOR_MATCH_LOG_ON_OPEN=false",
     kPlainLog},
    {"CLASSAD_USER_MAPFILE_GROUP_PREFIX CLASSAD_USER_MAPDATA_GROUP_PREFIX",
     "A map named GROUP_PREFIX does not put submitters into groups."},
    {"PRIORITY_FACTOR_AUTHORIZATION CLASSAD_USER_MAPFILE_PRIORITY_FACTOR_AUTHORIZATION "
     "CLASSAD_USER_MAPDATA_PRIORITY_FACTOR_AUTHORIZATION",
     "Only administrators may set a priority factor."},
    {"NEGOTIATOR_DAEMON_AD_FILE NEGOTIATOR_DAEMON_HISTORY", "parleyd writes its own ad to no file."},
    {"NEGOTIATOR_SUPER_ADDRESS_FILE", "parleyd has one command port, which answers during cycles too."},
    {"NEGOTIATOR_USE_SHARED_PORT", "NEGOTIATOR.USE_SHARED_PORT does the same."},
    {"SEC_NEGOTIATOR_<level>_SESSION_DURATION",
     "The prefix NEGOTIATOR. before the usual knob does the same."},
    {"NEGOTIATOR_TIMEOUT_MULTIPLIER=0", kOwnTimeouts},
    {"NEGOTIATOR_MAX_FILE_DESCRIPTORS", kOpenFiles},
    {"NEGOTIATOR_DEBUG_WAIT=false", "parleyd does not wait for a debugger."},
};

constexpr IgnoredAlike kOfExpressions[] = {
    {"STRICT_CLASSAD_EVALUATION=false", "A name that an ad lacks is always sought in the other ad."},
    {"CLASSAD_USER_LIBS CLASSAD_USER_PYTHON_MODULES",
     "Parley loads no ClassAd functions, so a call to one of them gives error."},
    {"CLASSAD_ENABLE_USER_HOME=false", "userHome() never looks up an account."},
};

constexpr IgnoredAlike kOfAllDaemons[] = {
    {"PLUGINS PLUGIN_DIR", "Parley loads no plug-ins."},
    {"CLASSAD_USER_MAP_PREFIX_<map>=false",
     "A key in a user map must fit the whole name, and not just its start."},
    {"SHUTDOWN_GRACEFUL_TIMEOUT", "parleyd always stops within seconds."},
    {"STARTD_RESOURCE_PREFIX=slot", kNoCrossSlot},
    {"ENABLE_RUNTIME_CONFIG=false ENABLE_PERSISTENT_CONFIG=false",
     "parleyd neither takes nor reads settings made with condor_config_val -set or -rset."},
    {"USER_CONFIG_FILE", "Parley reads no user's own configuration file."},

    {"CCB_ADDRESS CCB_REQUIRED_TO_START=false",
     "parleyd calls others through CCB, but does not register with a broker itself."},
    {"CCB_CLIENT_STREAMING=false", "A daemon behind CCB must call parleyd back; the broker relays nothing."},
    {"NEGOTIATOR_HOST",
     "parleyd does not choose its port by this, and parley asks the collector where it is."},
    {"COLLECTOR_IP_ADDR CM_IP_ADDR", "Only COLLECTOR_HOST names the collectors."},
    {"HAD_USE_PRIMARY=true DEAD_COLLECTOR_MAX_AVOIDANCE_TIME",
     "The collector on this host is asked first, and one that has failed is passed over for 15 minutes."},
    {"UPDATE_COLLECTOR_WITH_TCP=true WANT_UDP_COMMAND_SOCKET=false UDP_NETWORK_FRAGMENT_SIZE "
     "UDP_LOOPBACK_FRAGMENT_SIZE MAX_UDP_MSGS_PER_CYCLE",
     "Parley uses only TCP."},
    {"ADVERTISE_IPV4_FIRST PREFER_OUTBOUND_IPV4 IGNORE_TARGET_PROTOCOL_PREFERENCE "
     "IGNORE_DNS_PROTOCOL_PREFERENCE",
     "Only ENABLE_IPV4, ENABLE_IPV6 and PREFER_IPV4 choose between the protocols."},
    {"NO_DNS=false DNS_CACHE_REFRESH USE_COLLECTOR_HOST_CNAME",
     "The names of other hosts always go to the system's resolver, and are not made up from addresses."},
    {"TIMEOUT_MULTIPLIER=0", kOwnTimeouts},
    {"TCP_KEEPALIVE_INTERVAL SOCKET_LISTEN_BACKLOG ALWAYS_REUSEADDR=true",
     "The options of sockets are fixed."},
    {"MAX_FILE_DESCRIPTORS NETWORK_MAX_PENDING_CONNECTS", kOpenFiles},

    {"SCITOKENS_<setting> SEC_SCITOKENS_<setting>", "Parley does not have the method SCITOKENS."},
    {"USE_VOMS_ATTRIBUTES=false", "Parley reads no VOMS attributes from certificates."},
    {"SEC_ENABLE_TOKEN_FETCH=false SEC_ENABLE_TOKEN_REQUEST=false SEC_ENABLE_SCITOKEN_EXCHANGE=false "
     "SEC_ISSUED_TOKEN_EXPIRATION SEC_TOKEN_ISSUER_KEY=POOL SEC_TOKEN_FETCH_ALLOWED_SIGNING_KEYS "
     "SEC_TOKEN_REQUEST_LIFETIME SEC_TOKEN_REQUEST_LIMITS TOKEN_REQUEST_AUTO_APPROVE_MAX_LIFETIME",
     "parleyd neither issues tokens nor asks for them."},
    {"SEC_USE_TOKENS_DATABASE=false", "A token is judged by its own claims, and looked up in no database."},
    {"SEC_ACCEPT_CAPABILITY_TOKENS=false", "A token's scopes only limit the rights of its user."},
    {"SEC_<level>_AUTHENTICATION_TIMEOUT PASSWORD_AUTHENTICATION_TIMEOUT SEC_TCP_SESSION_DEADLINE "
     "SEC_TCP_SESSION_TIMEOUT SEC_SESSION_DURATION_SLOP SEC_ENABLE_RESUME_SERVER_RESPONSE=true "
     "SEC_USE_LOW_DATA_MODE=false",
     "A handshake's form and its time limit cannot be set."},
    {"BOOTSTRAP_SSL_SERVER_TRUST=false",
     "parleyd never trusts a certificate because it is the first that it sees."},
    {"FS_ALLOW_UNSAFE=false", "By the method FS, a caller must make a folder; a file will not do."},
    {"DISABLE_AUTHENTICATION_IP_CHECK=true",
     "A caller's address is held only to the lists of ALLOW and DENY."},
    {"USERID_MAP", "Accounts are always looked up in the system."},

    {"ALL_DEBUG DEFAULT_DEBUG SEC_DEBUG_PRINT_KEYS=false", kNoCategories},
    {"LOG_TO_SYSLOG=false LOCK_DEBUG_LOG_TO_APPEND=false TOUCH_LOG_INTERVAL", kPlainLog},
    {"STATISTICS_TO_PUBLISH STATISTICS_TO_PUBLISH_LIST DCSTATISTICS_TIMESPANS STATISTICS_WINDOW_QUANTUM "
     "STATISTICS_WINDOW_QUANTUM_DAEMONCORE STATISTICS_WINDOW_QUANTUM_DC",
     "Of the statistics in parleyd's ad, only the window can be chosen."},
    {"CREATE_CORE_FILES DROP_CORE_ON_RECONFIG=false ABORT_ON_EXCEPTION=false EXCEPT_ON_ERROR=false",
     "The system's settings decide on core files, and parleyd makes none on purpose."},
    {"MAX_ACCEPTS_PER_CYCLE SHARED_ENDPOINT_MAX_ACCEPTS_PER_CYCLE MAX_TIMER_EVENTS_PER_CYCLE MAX_TIME_SKIP "
     "NONBLOCKING_COLLECTOR_UPDATE=true ENABLE_CLASSAD_CACHING=true",
     "Parley has an event loop and a store of expressions of its own."},
    {"CONDOR_FSYNC=true CLASSAD_LOG_STRICT_PARSING=true",
     "Accounts are always synced to disk, and a damaged file of them is refused."},
};

void add_ignored(std::span<const IgnoredAlike> rows, Readers readers, std::vector<Knob>& knobs) {
  for (const auto& [names, why] : rows) {
    for (const std::string_view item : ascii::items(names)) {
      const auto parts = ascii::items(item, "=");
      knobs.push_back({.name = parts.front(), .why_ignored = why, .readers = readers});
      if (parts.size() > 1) knobs.back().acts_as = parts.back();
    }
  }
}

std::vector<Knob> ignored_of_negotiators() {
  std::vector<Knob> knobs{std::begin(kIgnored), std::end(kIgnored)};
  add_ignored(kOfNegotiators, Readers::negotiator, knobs);
  return knobs;
}

std::vector<Knob> ignored_of_all_daemons() {
  std::vector<Knob> knobs;
  add_ignored(kOfExpressions, Readers::daemons_and_tools, knobs);
  add_ignored(kOfAllDaemons, Readers::daemons, knobs);
  return knobs;
}

}  // namespace

std::span<const KnobSection> ignored_sections() {
  static const std::vector<Knob> own = ignored_of_negotiators();
  static const std::vector<Knob> shared = ignored_of_all_daemons();
  static const KnobSection sections[] = {
      {"Ignored knobs", own},
      {"Ignored knobs that other daemons read too", shared},
  };
  return sections;
}

}  // namespace parley::config::table
