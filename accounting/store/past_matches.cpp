#include "accounting/groups/group_tree.hpp"
#include "accounting/store/match_tables.hpp"
#include "accounting/store/past.hpp"
#include "accounting/store/rows.hpp"

namespace parley::accounting {
namespace {

// Each question has its own way to the matches m, their batches b and their cycles c. CROSS JOIN makes SQLite
// keep to that order, and a + keeps it from indexing a whole table for one question.

constexpr std::string_view kByTime = R"sql(
history_cycles c
CROSS JOIN history_batches b ON b.first_match BETWEEN c.first_match AND c.last_match
CROSS JOIN history_queues q ON q.id = b.queue
CROSS JOIN history_matches m ON m.id BETWEEN b.first_match AND b.last_match AND +m.batch = b.first_match)sql";

constexpr std::string_view kByJob = R"sql(
history_batches b
CROSS JOIN history_cycles c ON c.number = b.cycle
CROSS JOIN history_queues q ON q.id = b.queue
CROSS JOIN history_matches m ON m.id BETWEEN b.first_match AND b.last_match AND +m.batch = b.first_match)sql";

// A slot's matches are followed back from its latest, as far as the period goes. '/' comes right after '.'.
constexpr std::string_view kBySlot = R"sql(
(WITH RECURSIVE chain (id, batch, proc, slot, previous) AS (
  SELECT 0, 0, 0, 0, latest_match FROM history_slots
  WHERE (machine COLLATE NOCASE = :machine
      OR (machine COLLATE NOCASE > :machine || '.' AND machine COLLATE NOCASE < :machine || '/'))
    AND (:prefix = '' OR prefix COLLATE NOCASE IN (:prefix, :parent) OR prefix LIKE :children ESCAPE '\'
      OR prefix LIKE :of_startd ESCAPE '\')
  UNION ALL
  SELECT earlier.* FROM chain JOIN history_matches earlier ON earlier.id = chain.previous
  WHERE :since = 0 OR earlier.id >= (SELECT min(first_match) FROM history_cycles WHERE time >= :since))
 SELECT * FROM chain WHERE :until > (SELECT max(time) FROM history_cycles)
   OR id <= (SELECT max(last_match) FROM history_cycles WHERE time >= :since AND time < :until)) m
CROSS JOIN history_batches b ON b.first_match = m.batch
CROSS JOIN history_cycles c ON c.number = b.cycle
CROSS JOIN history_queues q ON q.id = b.queue)sql";

constexpr std::string_view kMatchQuery = R"sql(
SELECT (SELECT 1 FROM history_victims WHERE match_id = m.id), m.id, c.number, c.time,
  q.schedd, q.submitter, q.group_name, b.priority, b.cluster, m.proc, b.named_proc, s.prefix || s.machine,
  p.name
FROM {} CROSS JOIN history_slots s ON s.id = m.slot LEFT JOIN history_partitions p ON p.batch = b.first_match
WHERE c.time >= :since AND c.time < :until {}
ORDER BY {})sql";

/// A pattern for LIKE that matches only this text, in any letter case.
std::string literally(std::string_view text) {
  std::string pattern;
  for (const char c : text)
    pattern += c == '%' || c == '_' || c == '\\' ? std::string{'\\', c} : std::string{c};
  return pattern;
}

/// A name without a domain may also lack its group.
std::string submitter_pattern(std::string_view name) {
  return (name.find('@') == std::string_view::npos ? "%." : ".") + literally(name) + "@%";
}

void bind_slot(SQLite::Statement& query, const SlotFilter& slot) {
  const SlotName name{slot.name};
  const std::string_view prefix = name.prefix;
  const std::size_t at = std::min(prefix.find('@'), prefix.size());
  query.bind(":machine", name.machine);
  query.bind(":prefix", name.prefix);
  query.bind(":parent", slot.parent.empty() ? name.prefix : SlotName{slot.parent}.prefix);
  query.bind(":children", literally(prefix.substr(0, at)) + "\\_%" + literally(prefix.substr(at)));
  query.bind(":of_startd", "%@" + literally(prefix));
}

SQLite::Statement match_query(SQLite::Database& database, const MatchFilter& filter, std::string_view order) {
  const auto& [since, until, submitter, group, slot, job, partition, is_full_name] = filter;
  const bool by_group = group && !ascii::iequals(*group, kRootName);
  std::string conditions;
  if (submitter && is_full_name) conditions += " AND q.submitter = :submitter";
  if (submitter && !is_full_name)
    conditions += R"( AND '.' || q.submitter || '@' LIKE :submitter ESCAPE '\')";
  if (by_group) conditions += R"( AND q.group_name || '.' LIKE :group ESCAPE '\')";
  if (partition) conditions += " AND coalesce(p.name, 'default') = :partition COLLATE NOCASE";
  if (job) conditions += " AND b.cluster = :cluster";
  if (job && job->proc) conditions += " AND m.proc = :proc";
  if (job && !job->schedd.empty()) conditions += " AND q.schedd = :schedd COLLATE NOCASE";

  const std::string_view without_slot = job ? kByJob : kByTime;
  SQLite::Statement query{database,
                          fmt::format(kMatchQuery, slot ? kBySlot : without_slot, conditions, order)};
  query.bind(":since", since);
  query.bind(":until", until);
  if (submitter) query.bind(":submitter", is_full_name ? *submitter : submitter_pattern(*submitter));
  if (by_group) query.bind(":group", literally(*group) + ".%");
  if (partition) query.bind(":partition", *partition);
  if (job) query.bind(":cluster", job->cluster);
  if (job && job->proc) query.bind(":proc", *job->proc);
  if (job && !job->schedd.empty()) query.bind(":schedd", job->schedd);
  if (slot) bind_slot(query, *slot);
  return query;
}

MatchPage read_page(SQLite::Database& database, SQLite::Statement query, std::size_t enough) {
  SQLite::Statement victims{database,
                            "SELECT submitter, slot FROM history_victims WHERE match_id = ? ORDER BY slot"};
  MatchPage page;
  bool has_victims = false;
  std::int64_t id = 0;
  PastMatch row;
  auto& [time, queue, cluster, proc, named] = row.job;
  while (
      next_row(query, std::tie(has_victims, id, row.cycle, time, queue.schedd, queue.submitter, queue.group,
                               queue.priority, cluster, proc, named, row.slot, row.partition))) {
    if (page.matches.size() >= enough && time > page.matches.back().job.time) {
      page.next_since = time;
      break;
    }
    PastMatch& match = page.matches.emplace_back(row);
    if (!has_victims) continue;
    with(victims, std::tie(id));
    for (std::string slot; next_row(victims, std::tie(match.preempts, slot));) match.victims.push_back(slot);
  }
  return page;
}

}  // namespace

MatchPage read_matches(SQLite::Database& database, const MatchFilter& filter, std::size_t enough) {
  return read_page(database, match_query(database, filter, "c.time, m.id"), enough);
}

std::vector<PastMatch> read_latest_matches(SQLite::Database& database, const MatchFilter& filter,
                                           std::size_t most) {
  return read_page(database,
                   match_query(database, filter, fmt::format("c.time DESC, m.id DESC LIMIT {}", most)), most)
      .matches;
}

Coverage read_coverage(SQLite::Database& database, std::int64_t since, std::int64_t until) {
  SQLite::Statement query{database, R"sql(
SELECT (SELECT min(time) FROM history_cycles),
  EXISTS (SELECT 1 FROM history_cycles WHERE time >= ?1 AND time < ?2),
  (SELECT sum(lost_before) FROM history_cycles after_loss INDEXED BY history_losses
   WHERE lost_before > 0 AND time >= ?1
     AND coalesce((SELECT max(time) FROM history_cycles WHERE time < after_loss.time), 0) < ?2))sql"};
  Coverage coverage;
  next_row(with(query, std::tie(since, until)),
           std::tie(coverage.first_time, coverage.has_cycles, coverage.lost_cycles));
  return coverage;
}

}  // namespace parley::accounting
