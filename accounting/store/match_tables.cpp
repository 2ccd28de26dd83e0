#include "accounting/store/match_tables.hpp"

#include <utility>

#include "accounting/store/rows.hpp"

namespace parley::accounting {
namespace {

/// The ids of a batch's or a slot's first and last match in this cycle.
struct IdRange {
  std::int64_t first = 0;
  std::int64_t last = 0;

  void extend_to(std::int64_t id) {
    if (first == 0) first = id;
    last = id;
  }
};

struct SlotRow {
  std::int64_t id = 0;
  std::int64_t latest_match = 0;
};

/// Points each slot to its last match of this cycle. Returns the rows as they were before.
std::vector<SlotRow> advance_slots(SQLite::Database& database, std::span<const std::string> slots,
                                   std::span<const IdRange> matches) {
  SQLite::Statement find{database,
                         "SELECT id, latest_match FROM history_slots "
                         "WHERE machine = ?1 COLLATE NOCASE AND prefix = ?2 AND machine = ?1"};
  SQLite::Statement add{database, insertion("history_slots", "machine, prefix, latest_match")};
  SQLite::Statement advance{database, "UPDATE history_slots SET latest_match = ? WHERE id = ?"};
  std::vector<SlotRow> rows(slots.size());
  for (std::size_t i = 0; i < slots.size(); ++i) {
    const SlotName name{slots[i]};
    const auto key = std::tie(name.machine, name.prefix);
    if (next_row(with(find, key), std::tie(rows[i].id, rows[i].latest_match))) {
      run(advance, std::tie(matches[i].last, rows[i].id));
    } else {
      run(add, key, std::tie(matches[i].last));
      rows[i].id = database.getLastInsertRowid();
    }
  }
  return rows;
}

}  // namespace

void write_matches(SQLite::Database& database, std::int64_t cycle, std::int64_t first_id,
                   const CycleHistory& history, std::span<const std::int64_t> queue_ids) {
  const auto id_of = [&](std::size_t match) { return first_id + static_cast<std::int64_t>(match); };
  std::vector<IdRange> of_batch(history.batches.size());
  std::vector<IdRange> of_slot(history.slots.size());
  for (std::size_t i = 0; i < history.matches.size(); ++i) {
    of_batch[history.matches[i].batch].extend_to(id_of(i));
    of_slot[history.matches[i].slot].extend_to(id_of(i));
  }

  insert_rows(database, "history_batches",
              "first_match, last_match, cycle, queue, priority, cluster, named_proc", history.batches.size(),
              [&](std::size_t i) {
                const auto& [queue, cluster, named, partition] = history.batches[i];
                return std::tuple{of_batch[i].first,
                                  of_batch[i].last,
                                  cycle,
                                  queue_ids[queue],
                                  history.queues[queue].priority,
                                  cluster,
                                  named};
              });
  SQLite::Statement add_partition{database, insertion("history_partitions", "batch, name")};
  for (std::size_t i = 0; i < history.batches.size(); ++i) {
    const std::string& partition = history.batches[i].partition;
    if (!partition.empty()) run(add_partition, std::tie(of_batch[i].first, partition));
  }
  std::vector<SlotRow> slots = advance_slots(database, history.slots, of_slot);
  insert_rows(database, "history_matches", "id, batch, proc, slot, previous", history.matches.size(),
              [&](std::size_t i) {
                const auto& [batch, slot, proc] = history.matches[i];
                return std::tuple{id_of(i), of_batch[batch].first, proc, slots[slot].id,
                                  std::exchange(slots[slot].latest_match, id_of(i))};
              });
  insert_rows(database, "history_victims", "match_id, slot, submitter", history.victims.size(),
              [&](std::size_t i) {
                const auto& [match, submitter, slot] = history.victims[i];
                return std::tuple{id_of(match), slot, submitter};
              });
}

}  // namespace parley::accounting
