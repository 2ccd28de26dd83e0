#include "accounting/store/history_recording.hpp"

#include "accounting/store/history_pruning.hpp"
#include "accounting/store/match_tables.hpp"
#include "accounting/store/rows.hpp"
#include "accounting/store/wait_table.hpp"

namespace parley::accounting {
namespace {

/// The ids that history_queues has for them. Like accounts, they are kept for good.
std::vector<std::int64_t> intern_queues(SQLite::Database& database,
                                        std::span<const CycleHistory::Queue> queues) {
  SQLite::Statement find{
      database, "SELECT id FROM history_queues WHERE schedd = ? AND submitter = ? AND group_name = ?"};
  SQLite::Statement add{database, insertion("history_queues", "schedd, submitter, group_name")};
  std::vector<std::int64_t> ids;
  for (const CycleHistory::Queue& queue : queues) {
    const auto names = std::tie(queue.schedd, queue.submitter, queue.group);
    if (next_row(with(find, names), std::tie(ids.emplace_back()))) continue;
    run(add, names);
    ids.back() = database.getLastInsertRowid();
  }
  return ids;
}

/// No id is used twice while a cycle or a match still has it.
std::int64_t last_match_id(SQLite::Database& database) {
  return database
      .execAndGet(
          "SELECT max(coalesce((SELECT max(id) FROM history_matches), 0), "
          "coalesce((SELECT last_match FROM history_cycles ORDER BY number DESC LIMIT 1), 0))")
      .getInt64();
}

}  // namespace

void record_history(SQLite::Database& database, std::int64_t number, const CycleRecord& cycle,
                    std::int64_t cycle_interval) {
  if (!cycle.history) return;
  const CycleHistory& history = *cycle.history;
  // With limits that keep nothing the history is empty, and so ends the waits that are open.
  const std::vector<std::int64_t> queue_ids = intern_queues(database, history.queues);
  const std::int64_t first_match = last_match_id(database) + 1;
  write_matches(database, number, first_match, history, queue_ids);
  const std::size_t new_waits = write_waits(database, number, cycle.now, history, queue_ids);
  if (cycle.history_limits.keeps_any()) {
    SQLite::Statement insert{
        database, insertion("history_cycles",
                            "number, time, cycle_interval, lists_every_job, lost_before, first_match, "
                            "last_match")};
    run(insert,
        std::tuple{number, cycle.now, cycle_interval, history.lists_every_job, cycle.histories_lost_before,
                   first_match, first_match + std::ssize(history.matches) - 1});
  }
  prune_history(database, cycle.now, cycle.history_limits, history.matches.size() + new_waits);
}

}  // namespace parley::accounting
