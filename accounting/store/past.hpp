#pragma once

#include <cstdint>
#include <limits>
#include <optional>
#include <string>
#include <vector>

#include "accounting/ledger/cycle_history.hpp"

namespace SQLite {
class Database;
}

// Questions to the record of the past, and their answers.
namespace parley::accounting {

struct JobFilter {
  std::string schedd{};  ///< Empty for any.
  std::int64_t cluster = 0;
  std::optional<std::int64_t> proc{};
};

struct SlotFilter {
  std::string name{};    ///< Of a slot, a startd or a machine. A machine's domain may be left out.
  std::string parent{};  ///< If the name is a dynamic slot's, the slot that it was carved from.
};

struct MatchFilter {
  std::int64_t since = 0;
  std::int64_t until = std::numeric_limits<std::int64_t>::max();
  std::optional<std::string> submitter{};  ///< Its domain may be left out.
  std::optional<std::string> group{};      ///< With its subgroups.
  std::optional<SlotFilter> slot{};
  std::optional<JobFilter> job{};
  std::optional<std::string> partition{};
  bool is_full_name = false;  ///< `submitter` means only itself, and not that user in other groups.
};

/// A job as one cycle knew it.
struct PastJob {
  std::int64_t time = 0;
  CycleHistory::Queue queue{};
  std::int64_t cluster = 0;
  std::int64_t proc = 0;
  NamedProc named{};
};

struct PastMatch {
  std::int64_t cycle = 0;
  PastJob job{};
  std::string slot{};
  std::string preempts{};
  std::vector<std::string> victims{};
  std::string partition{};  ///< Empty if the pool had none.
};

struct PastWait {
  std::int64_t began = 0;               ///< The first cycle that had it.
  std::optional<std::int64_t> ended{};  ///< The first cycle that no longer had it.
  PastJob job{};                        ///< The first of its jobs, when it began.
  std::int64_t last_proc = 0;
  CycleHistory::Reason reason{};

  [[nodiscard]] bool holds_in(std::int64_t cycle) const {
    return began <= cycle && (!ended || cycle < *ended);
  }
};

struct PastCycle {
  std::int64_t number = 0;
  std::int64_t time = 0;
  std::int64_t interval = 0;  ///< NEGOTIATOR_INTERVAL.
  bool lists_every_job = false;
  std::int64_t lost_before = 0;  ///< How many cycles ran just before it that could not be recorded.
};

struct MatchPage {
  std::vector<PastMatch> matches{};          ///< Oldest first.
  std::optional<std::int64_t> next_since{};  ///< The time of the first match that it had no room for.
};

/// How much of a period the record has.
struct Coverage {
  std::optional<std::int64_t> first_time{};  ///< Of the oldest cycle of all. Nothing if there is no record.
  bool has_cycles = false;
  std::int64_t lost_cycles = 0;
};

/// What the record has of a job, or of a cluster, around one moment.
struct JobPast {
  std::optional<PastCycle> cycle{};  ///< The last at or before the moment.
  std::optional<PastCycle> next_cycle{};
  std::vector<PastMatch> matches{};  ///< Up to that cycle, oldest first.
  std::vector<PastWait> waits{};     ///< Of any time, oldest first.
  /// If the cycle lacks the job: its nearest requests for several jobs, of earlier clusters, which may cover
  /// it.
  std::vector<PastWait> earlier_requests{};
};

// These run within the store's transactions.
[[nodiscard]] MatchPage read_matches(SQLite::Database& database, const MatchFilter& filter,
                                     std::size_t enough);
[[nodiscard]] std::vector<PastMatch> read_latest_matches(SQLite::Database& database,
                                                         const MatchFilter& filter, std::size_t most);
[[nodiscard]] std::vector<PastWait> read_present_waits(SQLite::Database& database);
[[nodiscard]] Coverage read_coverage(SQLite::Database& database, std::int64_t since, std::int64_t until);
[[nodiscard]] JobPast read_job_past(SQLite::Database& database, const JobFilter& job, std::int64_t moment);

}  // namespace parley::accounting
