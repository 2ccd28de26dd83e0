#include "accounting/store/history_pruning.hpp"

#include "accounting/store/rows.hpp"

namespace parley::accounting {
namespace {

constexpr std::int64_t kSpareRows = 20'000;
/// Looking at a cycle takes about as long as removing this many rows.
constexpr std::int64_t kRowsPerCycle = 20;

/// A cycle leaves the record with its row of history_cycles, since every question starts from that. What only
/// it referred to can then be swept up a part at a time.
class Pruner {
 public:
  Pruner(SQLite::Database& database, std::int64_t allowed_rows) : database_{database}, left_{allowed_rows} {}

  void prune(std::int64_t now, const HistoryLimits& limits) {
    for (; left_ > 0; left_ -= kRowsPerCycle) {
      const OldestCycle oldest = oldest_cycle(now);
      sweep_matches(oldest.first_match);
      left_ -= remove(ended_waits_, std::tie(oldest.number, left_));
      if (left_ <= 0 || (oldest.is_latest && limits.keeps_any())) return;
      if (limits.keeps_any() && oldest.time >= now - limits.max_seconds && bytes_used() <= limits.max_bytes)
        return;
      if (remove(cycle_, std::tie(oldest.number)) == 0) return;
    }
  }

 private:
  /// The defaults are for an empty record.
  struct OldestCycle {
    std::int64_t number = std::numeric_limits<std::int64_t>::max();
    std::int64_t first_match = std::numeric_limits<std::int64_t>::max();
    std::int64_t time = 0;
    bool is_latest = true;
  };

  /// A cycle that a wrong clock dated in the future counts as no younger than any that followed it.
  OldestCycle oldest_cycle(std::int64_t now) {
    OldestCycle cycle;
    next_row(with(oldest_), std::tie(cycle.number, cycle.first_match, cycle.time, cycle.is_latest));
    if (cycle.time > now)
      cycle.time = database_.execAndGet("SELECT min(time) FROM history_cycles").getInt64();
    return cycle;
  }

  void sweep_matches(std::int64_t first_kept) {
    std::int64_t first = 0;
    if (!next_row(with(first_match_), std::tie(first)) || first >= first_kept) return;
    const std::int64_t end = std::min(first_kept, first + left_);
    run(slots_, std::tie(end));
    run(victims_, std::tie(end));
    run(partitions_, std::tie(end));
    run(batches_, std::tie(end));
    left_ -= remove(matches_, std::tie(end));
  }

  std::int64_t remove(SQLite::Statement& deletion, const auto& parameters) {
    run(deletion, parameters);
    return database_.getChanges();
  }

  std::int64_t bytes_used() {
    const auto pragma = [&](const char* text) { return database_.execAndGet(text).getInt64(); };
    return (pragma("PRAGMA page_count") - pragma("PRAGMA freelist_count")) * pragma("PRAGMA page_size");
  }

  SQLite::Database& database_;
  std::int64_t left_;
  SQLite::Statement oldest_{
      database_,
      "SELECT number, first_match, time, number = (SELECT max(number) FROM history_cycles) "
      "FROM history_cycles ORDER BY number LIMIT 1"};
  SQLite::Statement first_match_{database_, "SELECT id FROM history_matches ORDER BY id LIMIT 1"};
  SQLite::Statement cycle_{database_, "DELETE FROM history_cycles WHERE number = ?"};
  SQLite::Statement slots_{database_,
                           "DELETE FROM history_slots WHERE latest_match < ?1 AND id IN "
                           "(SELECT slot FROM history_matches WHERE id < ?1)"};
  SQLite::Statement victims_{database_, "DELETE FROM history_victims WHERE match_id < ?"};
  SQLite::Statement partitions_{database_, "DELETE FROM history_partitions WHERE batch < ?"};
  SQLite::Statement batches_{database_, "DELETE FROM history_batches WHERE first_match < ?"};
  SQLite::Statement matches_{database_, "DELETE FROM history_matches WHERE id < ?"};
  SQLite::Statement ended_waits_{
      database_,
      "DELETE FROM history_waits WHERE id IN (SELECT id FROM history_waits WHERE ended <= ? LIMIT ?)"};
};

}  // namespace

void prune_history(SQLite::Database& database, std::int64_t now, const HistoryLimits& limits,
                   std::size_t added_rows) {
  Pruner{database, static_cast<std::int64_t>(added_rows) + kSpareRows}.prune(now, limits);
}

}  // namespace parley::accounting
