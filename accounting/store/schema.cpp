#include "accounting/store/schema.hpp"

#include <SQLiteCpp/Database.h>
#include <fmt/core.h>

#include <array>
#include <cassert>

#include "accounting/store/store_error.hpp"

namespace parley::accounting {
namespace {

constexpr int kApplicationId = 0x50524C59;  // "PRLY"

constexpr const char* kFormat3 = R"sql(
CREATE TABLE ledger (
  id INTEGER PRIMARY KEY CHECK (id = 1),
  updated INTEGER NOT NULL
) STRICT;
INSERT INTO ledger VALUES (1, 0);

CREATE TABLE accounts (
  kind TEXT NOT NULL CHECK (kind IN ('submitter', 'group')),
  name TEXT NOT NULL,
  real_priority REAL NOT NULL CHECK (real_priority >= 0.5),
  factor REAL NOT NULL,
  ceiling INTEGER,
  floor INTEGER NOT NULL,
  slots INTEGER NOT NULL,
  weight REAL NOT NULL,
  subgroup_weight REAL NOT NULL,
  slot_seconds REAL NOT NULL,
  weight_seconds REAL NOT NULL,
  first_charged INTEGER NOT NULL,
  last_charged INTEGER NOT NULL,
  last_dealt INTEGER NOT NULL,
  PRIMARY KEY (kind, name)
) STRICT, WITHOUT ROWID;

CREATE TABLE cycles (
  number INTEGER PRIMARY KEY,
  time INTEGER NOT NULL,
  matches INTEGER NOT NULL,
  slots INTEGER NOT NULL,
  idle_jobs INTEGER NOT NULL,
  read_seconds REAL NOT NULL,
  negotiate_seconds REAL NOT NULL
) STRICT;

CREATE TABLE cycle_groups (
  cycle INTEGER NOT NULL REFERENCES cycles ON DELETE CASCADE,
  position INTEGER NOT NULL,
  name TEXT NOT NULL,
  parent TEXT NOT NULL,
  setting REAL NOT NULL,
  is_static INTEGER NOT NULL,
  accepts_surplus INTEGER NOT NULL,
  autoregroup INTEGER NOT NULL,
  quota REAL NOT NULL,
  subtree_quota REAL NOT NULL,
  requested REAL NOT NULL,
  allocated REAL NOT NULL,
  sort_key REAL NOT NULL,
  place INTEGER NOT NULL,
  claimed REAL NOT NULL,
  in_use REAL NOT NULL,
  matches INTEGER NOT NULL,
  dealt_to INTEGER NOT NULL,
  PRIMARY KEY (cycle, position)
) STRICT, WITHOUT ROWID;

CREATE TABLE series (
  id INTEGER PRIMARY KEY,
  group_name TEXT NOT NULL,
  submitter TEXT NOT NULL,
  resource TEXT NOT NULL,
  amount REAL NOT NULL,
  UNIQUE (group_name, submitter, resource)
) STRICT;
CREATE INDEX held ON series (id) WHERE amount > 0;

CREATE TABLE usage (
  span INTEGER NOT NULL,
  start INTEGER NOT NULL,
  series INTEGER NOT NULL,
  first INTEGER NOT NULL,
  last INTEGER NOT NULL CHECK (last > first),
  amount_seconds REAL NOT NULL,
  PRIMARY KEY (span, start, series)
) STRICT, WITHOUT ROWID;

CREATE TABLE waiting (
  submitter TEXT PRIMARY KEY,
  schedd TEXT NOT NULL,
  cluster INTEGER NOT NULL,
  proc INTEGER NOT NULL,
  since INTEGER NOT NULL,
  slot TEXT NOT NULL,
  expires INTEGER NOT NULL
) STRICT, WITHOUT ROWID;

CREATE TABLE preempted (
  group_name TEXT NOT NULL COLLATE NOCASE,
  resource TEXT NOT NULL,
  amount_seconds REAL NOT NULL,
  PRIMARY KEY (group_name, resource)
) STRICT, WITHOUT ROWID;

CREATE TABLE latest_resources (
  position INTEGER NOT NULL,
  dominant_share REAL NOT NULL,
  resource TEXT NOT NULL,
  allocated REAL NOT NULL,
  available REAL NOT NULL,
  pending REAL NOT NULL,
  reserved REAL NOT NULL,
  preempted_seconds REAL NOT NULL
) STRICT;
)sql";

// Format 3 did not record gaps, so they are worked out from the cycles that it has kept, by the rule of
// note_gap() at the default NEGOTIATOR_INTERVAL.
constexpr const char* kFormat4 = R"sql(
CREATE TABLE owner (
  id INTEGER PRIMARY KEY CHECK (id = 1),
  local_name TEXT NOT NULL
) STRICT;

CREATE TABLE leases (
  submitter TEXT NOT NULL,
  setting INTEGER NOT NULL CHECK (setting IN (0, 1, 2)),
  expires INTEGER NOT NULL,
  former REAL NOT NULL,
  PRIMARY KEY (submitter, setting)
) STRICT, WITHOUT ROWID;

CREATE TABLE pending_matches (
  slot TEXT NOT NULL,
  startd TEXT NOT NULL,
  claim_digest TEXT NOT NULL,
  submitter TEXT NOT NULL,
  weight REAL NOT NULL,
  concurrency_limits TEXT NOT NULL,
  spread_set TEXT NOT NULL,
  same_holder INTEGER NOT NULL,
  expires INTEGER NOT NULL,
  amounts TEXT NOT NULL,
  claim_number INTEGER NOT NULL,
  claims_since INTEGER NOT NULL,
  starts_until INTEGER NOT NULL,
  fills_until INTEGER NOT NULL,
  slack REAL NOT NULL
) STRICT;

CREATE TABLE gaps (
  first INTEGER PRIMARY KEY,
  last INTEGER NOT NULL CHECK (last > first)
) STRICT;
INSERT OR REPLACE INTO gaps
  SELECT * FROM (SELECT lag(time) OVER (ORDER BY number) AS first, time AS last FROM cycles)
  WHERE last - first > 3720;
)sql";

// docs/developers/database-tables.md describes these tables.
constexpr const char* kFormat5 = R"sql(
CREATE TABLE history_cycles (
  number INTEGER PRIMARY KEY,
  time INTEGER NOT NULL,
  cycle_interval INTEGER NOT NULL,
  lists_every_job INTEGER NOT NULL,
  lost_before INTEGER NOT NULL,
  first_match INTEGER NOT NULL,
  last_match INTEGER NOT NULL
) STRICT;
CREATE INDEX history_cycles_by_time ON history_cycles (time, first_match);
CREATE INDEX history_losses ON history_cycles (time) WHERE lost_before > 0;

CREATE TABLE history_queues (
  id INTEGER PRIMARY KEY,
  schedd TEXT NOT NULL,
  submitter TEXT NOT NULL,
  group_name TEXT NOT NULL,
  UNIQUE (submitter, schedd, group_name)
) STRICT;

CREATE TABLE history_slots (
  id INTEGER PRIMARY KEY,
  prefix TEXT NOT NULL,
  machine TEXT NOT NULL,
  latest_match INTEGER NOT NULL
) STRICT;
CREATE INDEX history_slots_by_name ON history_slots (machine COLLATE NOCASE, prefix);

CREATE TABLE history_batches (
  first_match INTEGER PRIMARY KEY,
  last_match INTEGER NOT NULL,
  cycle INTEGER NOT NULL,
  queue INTEGER NOT NULL,
  priority REAL NOT NULL,
  cluster INTEGER NOT NULL,
  named_proc INTEGER
) STRICT;
CREATE INDEX history_batches_by_cluster ON history_batches (cluster);

CREATE TABLE history_matches (
  id INTEGER PRIMARY KEY,
  batch INTEGER NOT NULL,
  proc INTEGER NOT NULL,
  slot INTEGER NOT NULL,
  previous INTEGER NOT NULL
) STRICT;

CREATE TABLE history_victims (
  match_id INTEGER NOT NULL,
  slot TEXT NOT NULL,
  submitter TEXT NOT NULL,
  PRIMARY KEY (match_id, slot)
) STRICT, WITHOUT ROWID;

CREATE TABLE history_waits (
  id INTEGER PRIMARY KEY,
  queue INTEGER NOT NULL,
  cluster INTEGER NOT NULL,
  first_proc INTEGER NOT NULL,
  last_proc INTEGER NOT NULL,
  named_proc INTEGER,
  began INTEGER NOT NULL,
  ended INTEGER,
  code TEXT NOT NULL,
  subject TEXT NOT NULL,
  time INTEGER NOT NULL,
  priority REAL NOT NULL,
  sentence TEXT NOT NULL
) STRICT;
CREATE INDEX history_waits_by_cluster ON history_waits (cluster);
CREATE INDEX history_waits_by_end ON history_waits (ended);
)sql";

constexpr const char* kFormat6 = R"sql(
CREATE TABLE history_partitions (
  batch INTEGER PRIMARY KEY,
  name TEXT NOT NULL
) STRICT;

CREATE TABLE latest_caps (
  position INTEGER NOT NULL,
  resource TEXT NOT NULL,
  cap REAL NOT NULL,
  held REAL NOT NULL
) STRICT;

CREATE TABLE latest_partitions (
  position INTEGER PRIMARY KEY,
  name TEXT NOT NULL,
  slots INTEGER NOT NULL,
  slot_weight TEXT NOT NULL
) STRICT;

CREATE TABLE latest_partition_groups (
  partition_position INTEGER NOT NULL,
  dominant_share REAL NOT NULL,
  name TEXT NOT NULL,
  parent TEXT NOT NULL,
  setting REAL NOT NULL,
  is_static INTEGER NOT NULL,
  accepts_surplus INTEGER NOT NULL,
  autoregroup INTEGER NOT NULL,
  quota REAL NOT NULL,
  subtree_quota REAL NOT NULL,
  requested REAL NOT NULL,
  allocated REAL NOT NULL,
  sort_key REAL NOT NULL,
  place INTEGER NOT NULL,
  claimed REAL NOT NULL,
  in_use REAL NOT NULL,
  matches INTEGER NOT NULL,
  dealt_to INTEGER NOT NULL
) STRICT;
)sql";

struct Migration {
  int format;  ///< The format that the file has afterwards.
  const char* sql;
};

/// The first entry fills an empty file, and each later one converts from the entry before it. Never change an
/// entry that was released: add one, and add a sample of its format to tests/data/databases.
constexpr std::array kMigrations{Migration{3, kFormat3}, Migration{4, kFormat4}, Migration{5, kFormat5},
                                 Migration{6, kFormat6}};

constexpr int kOldestFormat = kMigrations.front().format;
constexpr int kNewestFormat = kMigrations.back().format;

}  // namespace

int format_of(SQLite::Database& database, const std::filesystem::path& path) {
  const auto number = [&](const char* query) { return database.execAndGet(query).getInt(); };
  const int application = number("PRAGMA application_id");
  const int format = number("PRAGMA user_version");
  // SQLite takes a file of one byte for an empty one.
  if (application == 0 && format == kNoFormat && number("SELECT count(*) FROM sqlite_schema") == 0 &&
      std::filesystem::file_size(path) != 1) {
    return kNoFormat;
  }
  if (application != kApplicationId || format <= kNoFormat) {
    throw StoreError{path, "not a Parley database; it is left as it is", Retry::cannot_help};
  }
  if (format < kOldestFormat) {
    throw StoreError{
        path,
        fmt::format("the database has format {}, which no release of Parley wrote; it is left as it is. "
                    "Move it away to start with a new database",
                    format),
        Retry::cannot_help};
  }
  if (format > kNewestFormat) {
    throw StoreError{
        path,
        fmt::format("the database has format {}, but this Parley reads formats up to {}: use a newer Parley",
                    format, kNewestFormat),
        Retry::cannot_help};
  }
  return format;
}

bool is_newest(int format) {
  return format == kNewestFormat;
}

void migrate(SQLite::Database& database, int format) {
  assert(format == kNoFormat || (format >= kOldestFormat && format <= kNewestFormat));
  for (const Migration& migration : kMigrations) {
    if (migration.format <= format) continue;
    database.exec(migration.sql);
    database.exec(fmt::format("PRAGMA application_id = {}; PRAGMA user_version = {}", kApplicationId,
                              migration.format));
  }
}

}  // namespace parley::accounting
