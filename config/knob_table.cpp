#include "config/knobs.hpp"

namespace parley::config {
namespace {

using enum KnobType;

constexpr double kMaxInteger = std::numeric_limits<std::int32_t>::max();
constexpr Range kCount{0, kMaxInteger};
constexpr Range kPositiveCount{1, kMaxInteger};
constexpr Range kAtLeastOne{.min = 1};

constexpr Knob kGroups[] = {
    {"GROUP_NAMES", list, "", "The accounting groups. A dot joins a group to its parent."},
    {"GROUP_QUOTA_<group>", real, "", "The group's quota, in slot weight.", kCount},
    {"GROUP_QUOTA_DYNAMIC_<group>", real, "", "The group's quota, as a fraction of its parent's.", {0, 1}},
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
    {"NEGOTIATOR_TRIM_SHUTDOWN_THRESHOLD", integer, "0",
     "Leaves out slots that would shut down within this many seconds; 0 leaves out none."},
    {"MATCH_WORKING_CM_SLOTS", boolean, "false",
     "Whether slots that are working for another central manager take part."},
    {"REMOVE_SIGNIFICANT_ATTRIBUTES", list, "CpusUsage,DiskUsage,GPUsUsage,MemoryUsage,ResidentSetSize",
     "Attributes that schedds are not asked to tell jobs apart by."},
    {"REMOVE_SIGNIFICANT_ATTRIBUTES_REGEX", text, "^Slot[0-9]*_", "A pattern for more such attributes."},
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
    {"PREEMPTION_REQUIREMENTS", expression, "False",
     "When a submitter of better priority may preempt another."},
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
    {"NEGOTIATOR_DISCOUNT_SUSPENDED_RESOURCES", boolean, "false",
     "Whether suspended slots are free of charge."},
    {"ACCOUNTANT_DATABASE_FILE", text, "$(SPOOL)/Accountantnew.log",
     "Where condor_negotiator keeps its priorities."},
};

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
    {"MATCH_TIMEOUT", integer, "120",
     "The seconds for which a delivered match counts before its claim shows.", kCount},
    {"PARLEY_CLAIM_LIFE", integer, "",
     "The seconds for which a claim under a grant takes new jobs. Unset, CLAIM_WORKLIFE alone decides.",
     kCount},
    {"PARLEY_QUESTIONS_PER_MINUTE", integer, "60",
     "How often each user of each machine may ask parleyd through parley why. 0 refuses all.", kCount},
    {"PARLEY_HTTP_ADDRESS", text, "", "The host:port of the status page. It has no login, so use 127.0.0.1."},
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
};

constexpr Knob kSecurity[] = {
    {"ALLOW_<level>", list, "", "The users and hosts that may send commands of that level."},
    {"DENY_<level>", list, "", "Those that may not, whatever else allows them."},
    {"LEGACY_ALLOW_SEMANTICS", boolean, "false", "Whether unset lists for DAEMON are those for WRITE."},
    {"SEC_<level>_AUTHENTICATION", text, "",
     "REQUIRED, PREFERRED, OPTIONAL or NEVER. The level CLIENT is for calling others. Unset, it is as for "
     "the level DEFAULT, else OPTIONAL."},
    {"SEC_<level>_ENCRYPTION", text, "", "Likewise, for encryption."},
    {"SEC_<level>_INTEGRITY", text, "", "Likewise, for integrity checks."},
    {"SEC_<level>_NEGOTIATION", text, "",
     "With NEVER for CLIENT, other daemons are called without any security."},
    {"SEC_DEFAULT_AUTHENTICATION_METHODS", list, "FS,IDTOKENS,KERBEROS,SCITOKENS,SSL",
     "The methods, best first. Parley has FS, IDTOKENS and ANONYMOUS."},
    {"SEC_<level>_AUTHENTICATION_METHODS", list, "", "The methods for one level."},
    {"SEC_DEFAULT_SESSION_DURATION", integer, "86400", "The seconds that a session lasts.", kPositiveCount},
    {"SEC_<level>_SESSION_DURATION", integer, "", "The same for one level.", kPositiveCount},
    {"SEC_DEFAULT_SESSION_LEASE", integer, "3600",
     "The seconds that an unused session lasts; 0 for no limit.", kCount},
    {"SEC_<level>_SESSION_LEASE", integer, "", "The same for one level.", kCount},
    {"SEC_USE_FAMILY_SESSION", boolean, "true", "Whether the daemons of one condor_master trust each other."},
    {"SEC_ENABLE_MATCH_PASSWORD_AUTHENTICATION", boolean, "true",
     "Whether a schedd is called over the session in its submitters' ads."},
    {"TRUST_DOMAIN", text, "$(UID_DOMAIN)", "The issuer of the pool's tokens."},
    {"SEC_TOKEN_DIRECTORY", text, "", "The folder of tokens to show to others."},
    {"SEC_TOKEN_SYSTEM_DIRECTORY", text, "$(ETC)/tokens.d",
     "The folder used if that is not set. The parley command looks in ~/.condor/tokens.d first."},
    {"SEC_PASSWORD_DIRECTORY", text, "$(ETC)/passwords.d", "The folder of signing keys."},
    {"SEC_TOKEN_POOL_SIGNING_KEY_FILE", text, "$(SEC_PASSWORD_FILE)", "The signing key named POOL."},
    {"SEC_TOKEN_POOL_SIGNING_KEY_IS_PASSWORD", boolean, "false", "Whether that key ends at its first NUL."},
    {"SEC_TOKEN_MAX_AGE", integer, "-1",
     "If positive, tokens issued more than so many seconds ago are refused."},
    {"SEC_TOKEN_REVOCATION_EXPR", expression, "",
     "A token is refused unless this is false for its claims, such as sub, jti and iat."},
    {"FS_LOCAL_DIR", text, "", "Where a caller makes its folder for the FS method, if not in /tmp."},
    {"FS_ROOT_TO_CONDOR", boolean, "false", "Whether root, by the FS method, counts as condor."},
    {"CONDOR_IDS", text, "", "The UID.GID that parleyd acts as when root starts it, if not those of condor."},
};

constexpr Knob kNetwork[] = {
    {"NETWORK_INTERFACE", list, "*",
     "The addresses or interfaces, with wildcards, of which one is advertised."},
    {"BIND_ALL_INTERFACES", boolean, "true", "Whether parleyd listens on the others too."},
    {"PRIVATE_NETWORK_NAME", text, "$(FULL_HOSTNAME)",
     "Daemons in the network of this name are called at their private address."},
    {"USE_SHARED_PORT", boolean, "true",
     "Whether parleyd, started by hand, listens behind a shared port that is running."},
    {"SHARED_PORT_DAEMON_AD_FILE", text, "$(LOCK)/shared_port_ad",
     "Where the shared port leaves its address."},
    {"DAEMON_SOCKET_DIR", text, "auto",
     "Where the shared port looks for daemons; auto means $(LOCK)/daemon_sock."},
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

constexpr Knob ignored(std::string_view name, KnobType type, std::string_view default_value,
                       std::string_view why, std::string_view acts_as = {}) {
  return {.name = name, .type = type, .default_value = default_value, .why_ignored = why, .acts_as = acts_as};
}

constexpr std::string_view kJudgedAfresh = "Preemption is always judged afresh.";
constexpr std::string_view kNoStartds = "Parley never contacts a startd.";
constexpr std::string_view kAllRequests = "Parley has all requests in hand before it decides.";

constexpr Knob kIgnored[] = {
    ignored("NEGOTIATOR_MATCHLIST_CACHING", boolean, "true",
            "Every match goes to the best slot as things then stand.", "false"),
    ignored("PREEMPTION_REQUIREMENTS_STABLE", boolean, "true", kJudgedAfresh, "false"),
    ignored("PREEMPTION_RANK_STABLE", boolean, "true", kJudgedAfresh, "false"),
    ignored("NEGOTIATOR_IGNORE_JOB_RANKS", boolean, "false", "A job's Rank always counts.", "false"),
    ignored("NEGOTIATOR_CROSS_SLOT_PRIOS", boolean, "false",
            "A slot is not given the priorities of its machine's other slots.", "false"),
    ignored("USE_GLOBAL_JOB_PRIOS", boolean, "false",
            "JobPrio orders a submitter's jobs within each schedd only.", "false"),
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
    ignored("NEGOTIATOR_DEBUG", list, "D_MATCH", "Parley's log has no debug categories."),
    ignored("CLASSAD_USER_MAPFILE_GROUP_PREFIX", text, "",
            "A map named GROUP_PREFIX does not put submitters into groups."),
    ignored("CLASSAD_USER_MAPDATA_GROUP_PREFIX", text, "",
            "A map named GROUP_PREFIX does not put submitters into groups."),
};

constexpr KnobSection kSections[] = {
    {"Groups", kGroups},
    {"Weights", kWeights},
    {"Matching", kMatching},
    {"Preemption", kPreemption},
    {"Priorities", kPriorities},
    {"Policies beyond HTCondor's", kPolicies},
    {"Files", kFiles},
    {"The daemon", kDaemon},
    {"Security", kSecurity},
    {"The network", kNetwork},
    {"Reading the configuration", kReading},
    {"Ignored knobs", kIgnored},
};

}  // namespace

std::span<const KnobSection> knob_sections() {
  return kSections;
}

}  // namespace parley::config
