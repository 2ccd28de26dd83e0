#include "config/knob_table.hpp"

namespace parley::config::table {
namespace {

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

constexpr KnobSection kOtherSections[] = {
    {"Reading the configuration", kReading},
    {"Ignored knobs", kIgnored},
};

}  // namespace

std::span<const KnobSection> other_sections() {
  return kOtherSections;
}

}  // namespace parley::config::table
