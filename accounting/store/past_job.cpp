#include <set>

#include "accounting/store/past.hpp"
#include "accounting/store/rows.hpp"

namespace parley::accounting {
namespace {

std::optional<PastCycle> read_cycle_near(SQLite::Database& database, std::string_view choice,
                                         std::int64_t moment) {
  SQLite::Statement query{database,
                          fmt::format("SELECT number, time, cycle_interval, lists_every_job, lost_before "
                                      "FROM history_cycles WHERE {} LIMIT 1",
                                      choice)};
  PastCycle cycle;
  const auto fields =
      std::tie(cycle.number, cycle.time, cycle.interval, cycle.lists_every_job, cycle.lost_before);
  return next_row(with(query, std::tie(moment)), fields) ? std::optional{cycle} : std::nullopt;
}

/// `choice` follows the first condition, and has the parameters from ?2 on. `index` is the one that serves
/// it.
std::vector<PastWait> read_waits(SQLite::Database& database, const JobFilter& job, std::string_view choice,
                                 const auto& parameters,
                                 std::string_view index = "history_waits_by_cluster") {
  constexpr std::string_view kQuery =
      "SELECT began, ended, time, schedd, submitter, group_name, priority, cluster, first_proc, named_proc, "
      "last_proc, code, subject, sentence FROM history_waits INDEXED BY {} "
      "CROSS JOIN history_queues q ON q.id = queue WHERE (?1 = '' OR schedd = ?1 COLLATE NOCASE) AND {}";
  SQLite::Statement query{database, fmt::format(kQuery, index, choice)};
  with(query, std::tie(job.schedd), parameters);
  std::vector<PastWait> waits;
  PastWait row;
  auto& [time, queue, cluster, proc, named] = row.job;
  while (next_row(query, std::tie(row.began, row.ended, time, queue.schedd, queue.submitter, queue.group,
                                  queue.priority, cluster, proc, named, row.last_proc, row.reason.code,
                                  row.reason.subject, row.reason.sentence)))
    waits.push_back(row);
  return waits;
}

/// Only a queue's nearest request can cover the job. Among the rows, only the nearest few thousand are read.
std::vector<PastWait> read_earlier_requests(SQLite::Database& database, const JobFilter& job,
                                            std::int64_t cycle) {
  constexpr std::size_t kMost = 3;
  std::vector<PastWait> waits = read_waits(
      database, job,
      "cluster <= ?2 AND cluster >= coalesce((SELECT cluster FROM history_waits WHERE cluster <= ?2 "
      "ORDER BY cluster DESC LIMIT 1 OFFSET 5000), 0) AND (cluster < ?2 OR named_proc < ?3) "
      "AND began <= ?4 AND coalesce(ended > ?4, true) ORDER BY cluster DESC, last_proc DESC",
      std::tie(job.cluster, job.proc, cycle));
  std::set<std::pair<std::string, std::string>> queues;
  std::vector<PastWait> nearest;
  for (PastWait& wait : waits) {
    const bool is_first = queues.emplace(wait.job.queue.schedd, wait.job.queue.submitter).second;
    if (is_first && wait.job.named && nearest.size() < kMost) nearest.push_back(std::move(wait));
  }
  return nearest;
}

}  // namespace

std::vector<PastWait> read_present_waits(SQLite::Database& database) {
  return read_waits(database, {}, "ended IS NULL ORDER BY submitter, cluster, first_proc", std::tuple{},
                    "history_waits_by_end");
}

JobPast read_job_past(SQLite::Database& database, const JobFilter& job, std::int64_t moment) {
  JobPast past{.cycle = read_cycle_near(database, "time <= ? ORDER BY time DESC, number DESC", moment),
               .next_cycle = read_cycle_near(database, "time > ? ORDER BY time, number", moment)};
  if (!past.cycle) return past;
  const std::int64_t cycle = past.cycle->number;
  past.matches = read_matches(database, {.until = past.cycle->time + 1, .job = job},
                              std::numeric_limits<std::size_t>::max())
                     .matches;
  past.waits = read_waits(
      database, job,
      "cluster = ?2 AND coalesce(?3 BETWEEN first_proc AND last_proc, true) ORDER BY began, first_proc",
      std::tie(job.cluster, job.proc));
  const bool has_job =
      std::ranges::count(past.matches, cycle, &PastMatch::cycle) > 0 ||
      std::ranges::any_of(past.waits, [&](const PastWait& each) { return each.holds_in(cycle); });
  if (!has_job && !past.cycle->lists_every_job)
    past.earlier_requests = read_earlier_requests(database, job, cycle);
  return past;
}

}  // namespace parley::accounting
