#include "accounting/store/wait_table.hpp"

#include <map>

#include <boost/icl/closed_interval.hpp>
#include <boost/icl/interval_set.hpp>

#include "accounting/store/rows.hpp"

namespace parley::accounting {
namespace {

using ProcRange = boost::icl::closed_interval<std::int64_t>;
using Procs = boost::icl::interval_set<std::int64_t, std::less, ProcRange>;

Procs without(const ProcRange& range, const Procs& others) {
  Procs rest{range};
  rest -= others;
  return rest;
}

/// The jobs of one queue and cluster that wait with one code and subject.
struct Alike {
  using Key = std::tuple<std::int64_t, std::int64_t, std::string, std::string>;
  struct Row {
    std::int64_t id;
    ProcRange procs;
  };

  std::vector<Row> open;
  std::vector<const CycleHistory::Wait*> waiting;
};

std::map<Alike::Key, Alike> read_open_waits(SQLite::Database& database) {
  SQLite::Statement query{database,
                          "SELECT queue, cluster, code, subject, id, first_proc, last_proc "
                          "FROM history_waits WHERE ended IS NULL"};
  std::map<Alike::Key, Alike> found;
  Alike::Key key;
  auto& [queue, cluster, code, subject] = key;
  for (std::int64_t id = 0, first = 0, last = 0;
       next_row(query, std::tie(queue, cluster, code, subject, id, first, last));)
    found[key].open.push_back({id, {first, last}});
  return found;
}

class WaitWriter {
 public:
  WaitWriter(SQLite::Database& database, std::int64_t cycle, std::int64_t now, const CycleHistory& history)
      : database_{database}, cycle_{cycle}, now_{now}, history_{history} {}

  void update(std::int64_t queue_id, const Alike& alike) {
    Procs waiting;
    for (const CycleHistory::Wait* wait : alike.waiting) waiting += procs_of(*wait);
    Procs recorded;
    for (const Alike::Row& row : alike.open) {
      recorded += row.procs;
      if (!contains(waiting, row.procs)) end_part(row, without(row.procs, waiting));
    }
    for (const CycleHistory::Wait* wait : alike.waiting) {
      if (contains(recorded, procs_of(*wait))) continue;
      for (const ProcRange& procs : without(procs_of(*wait), recorded)) begin(queue_id, *wait, procs);
      recorded += procs_of(*wait);
    }
  }

  [[nodiscard]] std::size_t added_rows() const { return added_rows_; }

 private:
  static ProcRange procs_of(const CycleHistory::Wait& wait) { return {wait.first_proc, wait.last_proc}; }

  void begin(std::int64_t queue_id, const CycleHistory::Wait& wait, const ProcRange& procs) {
    const CycleHistory::Reason& reason = history_.reasons[wait.reason];
    run(begin_, std::tuple{procs.lower(), procs.upper()},
        std::tie(queue_id, wait.cluster, wait.named, reason.code, reason.subject, reason.sentence,
                 history_.queues[wait.queue].priority, now_, cycle_));
    ++added_rows_;
  }

  /// The jobs that go on waiting keep the time at which they began.
  void end_part(const Alike::Row& row, const Procs& gone) {
    const Procs going_on = without(row.procs, gone);
    if (going_on.empty()) return run(end_, std::tie(cycle_, row.id));
    const auto copy = [&](const Procs& part, std::optional<std::int64_t> ended) {
      for (const ProcRange& procs : part) run(copy_, std::tuple{procs.lower(), procs.upper(), ended, row.id});
      added_rows_ += part.iterative_size();
    };
    copy(going_on, std::nullopt);
    copy(gone, cycle_);
    run(remove_, std::tie(row.id));
  }

  static constexpr std::string_view kShared =
      "queue, cluster, named_proc, code, subject, sentence, priority, time, began";

  SQLite::Database& database_;
  std::int64_t cycle_;
  std::int64_t now_;
  const CycleHistory& history_;
  std::size_t added_rows_ = 0;
  SQLite::Statement begin_{database_,
                           insertion("history_waits", fmt::format("first_proc, last_proc, {}", kShared))};
  SQLite::Statement end_{database_, "UPDATE history_waits SET ended = ? WHERE id = ?"};
  SQLite::Statement copy_{database_,
                          fmt::format("INSERT INTO history_waits (first_proc, last_proc, ended, {0}) "
                                      "SELECT ?, ?, ?, {0} FROM history_waits WHERE id = ?",
                                      kShared)};
  SQLite::Statement remove_{database_, "DELETE FROM history_waits WHERE id = ?"};
};

}  // namespace

std::size_t write_waits(SQLite::Database& database, std::int64_t cycle, std::int64_t now,
                        const CycleHistory& history, std::span<const std::int64_t> queue_ids) {
  std::map<Alike::Key, Alike> all = read_open_waits(database);
  for (const CycleHistory::Wait& wait : history.waits) {
    const CycleHistory::Reason& reason = history.reasons[wait.reason];
    all[{queue_ids[wait.queue], wait.cluster, reason.code, reason.subject}].waiting.push_back(&wait);
  }
  WaitWriter writer{database, cycle, now, history};
  for (const auto& [key, alike] : all) writer.update(std::get<0>(key), alike);
  return writer.added_rows();
}

}  // namespace parley::accounting
