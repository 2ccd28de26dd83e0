#include "config/knob_table.hpp"

namespace parley::config::table {
namespace {

constexpr Knob kFiles[] = {
    {"PARLEY_DATABASE_FILE", text, "$(SPOOL)/../parley/parley.db",
     "The database of priorities and usage. Keep it out of SPOOL, where condor_preen deletes unknown files. "
     "A negotiator with a local name or a SPOOL of its own has another default; see parleyd(8)."},
    {"PARLEY_MIRROR_ACCOUNTANT", boolean, "false",
     "Whether parleyd keeps ACCOUNTANT_DATABASE_FILE current, and takes it up when it is newer; for "
     "condor_had."},
    {"PARLEY_HISTORY_DAYS", integer, "30",
     "The days for which matches and reasons are kept for parley history and parley why --at. 0 keeps none.",
     kCount},
    {"PARLEY_HISTORY_MAX_SIZE",
     size,
     "500 Mb",
     "The size of the database past which the oldest matches and reasons are dropped. 0 keeps none.",
     {.min = 0}},
    {"PARLEY_SLOTS_FILE", text, "", "The slot ads that parleyd reads before each cycle."},
    {"PARLEY_JOBS_FILE", text, "", "The job ads that parleyd reads before each cycle."},
    {"PARLEY_PRIORITIES_FILE", text, "",
     "Priorities that parleyd reads before each cycle. They win over stored ones."},
    {"PARLEY_MATCHES_FILE", text, "", "The file that parleyd replaces with each cycle's JSON."},
    {"NEGOTIATOR_LOG", text, "$(LOG)/NegotiatorLog", "The daemon's log."},
    {"MAX_NEGOTIATOR_LOG",
     size,
     "$(MAX_DEFAULT_LOG)",
     "The size at which the log is rotated, such as 100 Mb.",
     {.min = 0}},
    {"MAX_NUM_NEGOTIATOR_LOG", integer, "1", "How many rotated logs are kept.", kCount},
    {"NEGOTIATOR_MATCH_LOG", text, "$(LOG)/MatchLog",
     "The log of matched and rejected requests, in HTCondor's format. Empty for none. Over files it is "
     "written only if this knob is set."},
    {"MAX_NEGOTIATOR_MATCH_LOG",
     size,
     "$(MAX_DEFAULT_LOG)",
     "The size at which the log of matches is rotated.",
     {.min = 0}},
    {"MAX_NUM_NEGOTIATOR_MATCH_LOG", integer, "1", "How many rotated logs of matches are kept.", kCount},
    {"LOGS_USE_TIMESTAMP", boolean, "false",
     "Whether the log of matches has its times as seconds since 1970."},
    {"DEBUG_TIME_FORMAT", text, "", "The format of the times in the log of matches, as for strftime(3)."},
};

constexpr Knob kDaemon[] = {
    {"NEGOTIATOR_INTERVAL", integer, "60",
     "The usual seconds from the start of one cycle to the start of the next.", kPositiveCount},
    {"NEGOTIATOR_MIN_INTERVAL", integer, "5",
     "The least seconds from the start of one cycle to the start of the next.", kCount},
    {"NEGOTIATOR_CYCLE_DELAY", integer, "20",
     "The least seconds from the end of one cycle to the start of the next.", kCount},
    {"NEGOTIATOR_NUM_THREADS", integer, "0", "The threads that a cycle may use; 0 means one for each core.",
     kCount},
    {"NEGOTIATOR_READ_CONFIG_BEFORE_CYCLE", boolean, "false",
     "Whether the configuration is read anew before each cycle."},
    {"NEGOTIATOR_MAX_TIME_PER_CYCLE", integer, "1200", "The seconds that one cycle may take.", kCount},
    {"NEGOTIATOR_MAX_TIME_PER_SCHEDD", integer, "120", "The seconds that one schedd may take in a cycle.",
     kCount},
    {"NEGOTIATOR_MAX_TIME_PER_SUBMITTER", integer, "60",
     "The seconds that one submitter may take in a cycle.", kCount},
    {"NEGOTIATOR_TIMEOUT", integer, "30", "The seconds to wait for a schedd.", kCount},
    {"QUERY_TIMEOUT", integer, "60", "The seconds to wait for a collector.", kPositiveCount},
    {"PARLEY_FULL_FETCH_INTERVAL", integer, "600",
     "The most seconds for which cycles in a large pool fetch only the slots that have changed. With 0, "
     "every cycle fetches all.",
     kCount},
    {"MATCH_TIMEOUT", integer, "120",
     "The seconds for which a delivered match counts before its claim shows.", kCount},
    {"PARLEY_CLAIM_LIFE", integer, "",
     "The seconds for which a claim under a grant takes new jobs. Unset, CLAIM_WORKLIFE alone decides.",
     kCount},
    {"PARLEY_QUESTIONS_PER_MINUTE", integer, "60",
     "How often each user of each machine may ask parleyd through parley why. 0 refuses all.", kCount},
    {"PARLEY_HTTP_ADDRESS", text, "", "The host:port of the status page. It has no login, so use 127.0.0.1."},
    {"PARLEY_HTTP_HOSTS", list, "",
     "Further host names under which the status page answers, such as an alias or a proxy's name. * allows "
     "any."},
    {"NEGOTIATOR_NAME", text, "", "The negotiator's name in the pool."},
    {"NEGOTIATOR_ADDRESS_FILE", text, "", "A file in which the daemon writes its address."},
    {"NEGOTIATOR_UPDATE_INTERVAL", integer, "300", "The seconds between updates of the negotiator's own ad.",
     kPositiveCount},
    {"NEGOTIATOR_UPDATE_AFTER_CYCLE", boolean, "false", "Whether that ad is also updated after each cycle."},
    {"NEGOTIATOR_ADVERTISE_ACCOUNTING", boolean, "true",
     "Whether accounting ads go to the collector after each cycle."},
    {"NEGOTIATION_CYCLE_STATS_LENGTH",
     integer,
     "3",
     "How many cycles the negotiator's ad describes.",
     {0, 100}},
    {"NEGOTIATOR_ATTRS", list, "", "Macros that the negotiator's ad holds as attributes."},
    {"NEGOTIATOR_EXPRS", list, "", "More such macros."},
    {"SYSTEM_NEGOTIATOR_ATTRS", list, "", "More such macros."},
    {"STATISTICS_WINDOW_SECONDS", integer, "1200",
     "The seconds over which RecentDaemonCoreDutyCycle and MonitorSelfCPUUsage are taken.", kPositiveCount},
    {"DCSTATISTICS_WINDOW_SECONDS",
     integer,
     "-1",
     "If positive, it takes the place of STATISTICS_WINDOW_SECONDS.",
     {.min = -1}},
};

constexpr Knob kUnderMaster[] = {
    {"NEGOTIATOR_ARGS", text, "",
     "The options with which condor_master starts the negotiator; see parleyd(8)."},
    {"NOT_RESPONDING_TIMEOUT", integer, "3600", "The default of NEGOTIATOR_NOT_RESPONDING_TIMEOUT.",
     kPositiveCount},
    {"NEGOTIATOR_NOT_RESPONDING_TIMEOUT", integer, "$(NOT_RESPONDING_TIMEOUT)",
     "The seconds without a keep-alive after which condor_master restarts the negotiator.", kPositiveCount},
    {.name = "DAEMON_SHUTDOWN",
     .type = expression,
     .description = "When this holds in the negotiator's ad, the daemon stops and is not restarted.",
     .former_name = "DaemonShutdown"},
    {.name = "DAEMON_SHUTDOWN_FAST",
     .type = expression,
     .description = "The same.",
     .former_name = "DaemonShutdownFast"},
};

constexpr Knob kReading[] = {
    {"LOCAL_CONFIG_DIR", list, "",
     "Folders whose files are read after the main file, in byte order of their names."},
    {"LOCAL_CONFIG_DIR_EXCLUDE_REGEXP", text,
     R"(^[.#]|(~|\.(pl|py|sh|rpmsave|rpmnew|dpkg-old|dpkg-dist|cfsaved))$)",
     "The files in those folders that are skipped."},
    {"LOCAL_CONFIG_FILE", list, "", "Files that are read after those folders."},
    {"REQUIRE_LOCAL_CONFIG_FILE", boolean, "true", "Whether a missing LOCAL_CONFIG_FILE is an error."},
};

constexpr KnobSection kDaemonSections[] = {
    {"Reading the configuration", kReading},
    {"Files", kFiles},
    {"The daemon", kDaemon},
    {"Under condor_master", kUnderMaster},
};

}  // namespace

std::span<const KnobSection> daemon_sections() {
  return kDaemonSections;
}

}  // namespace parley::config::table
