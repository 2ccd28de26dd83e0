#include "accounting/store/usage_history.hpp"

#include <algorithm>
#include <cassert>

#include "accounting/groups/group_tree.hpp"
#include "accounting/store/rows.hpp"
#include "classad/ascii.hpp"

namespace parley::accounting {
namespace {

constexpr std::int64_t kHour = 3600;
constexpr std::int64_t kDay = 24 * kHour;
constexpr std::int64_t kMonth = 31 * kDay;
constexpr std::int64_t kHoursKeptFor = 7 * kDay;
constexpr std::int64_t kDaysKeptFor = 400 * kDay;

constexpr std::string_view kOrMerge =
    "ON CONFLICT DO UPDATE SET first = min(first, excluded.first), last = max(last, excluded.last), "
    "amount_seconds = amount_seconds + excluded.amount_seconds";

// A row lies within `span` of its `start`, so the table's key leads straight to those of the period.
constexpr const char* kUsageQuery = R"sql(
WITH spans (length) AS (VALUES (?3), (?4), (?5))
SELECT group_name, submitter, resource, sum(amount_seconds * (min(last, ?2) - max(first, ?1)) / (last - first)),
  min(max(first, ?1)), max(min(last, ?2)), max(first < ?1 OR last > ?2)
FROM spans CROSS JOIN usage ON span = length AND start > ?1 - length AND start < ?2
CROSS JOIN series ON series.id = usage.series
WHERE last > ?1 AND first < ?2 GROUP BY 1, 2, 3 ORDER BY 1, 2, 3)sql";

// Most rows are of other series, and the IN drops those before they are joined.
constexpr const char* kWeightTrendQuery = R"sql(
WITH spans (length) AS (VALUES (?3), (?4), (?5))
SELECT start - start % ?6, substr(group_name, 1, instr(group_name || '.', '.') - 1), resource = ?8,
  min(max(first, ?1)), max(min(last, ?2)), sum(amount_seconds * (min(last, ?2) - max(first, ?1)) / (last - first))
FROM spans CROSS JOIN usage ON span = length AND start > ?1 - length AND start < ?2
CROSS JOIN series ON series.id = usage.series
WHERE last > ?1 AND first < ?2 AND +usage.series IN (SELECT id FROM series
  WHERE resource = ?8 AND group_name = ?9 OR resource = ?7 AND coalesce(submitter = :submitter, true))
GROUP BY 1, 2, 3)sql";

/// Merges the rows of length `span` that start before `before` into rows of length `into`, each a `unit`.
void roll_up(SQLite::Database& database, std::int64_t span, std::int64_t before, std::int64_t into,
             std::string_view unit) {
  constexpr std::string_view kMerge =
      "INSERT INTO usage SELECT ?, coalesce(unixepoch(start, 'unixepoch', 'start of {}'), start), series, "
      "min(first), max(last), sum(amount_seconds) FROM usage WHERE span = ? AND start < ? GROUP BY 2, 3 {}";
  SQLite::Statement merge{database, fmt::format(kMerge, unit, kOrMerge)};
  run(merge, std::tie(into, span, before));
  SQLite::Statement forget{database, "DELETE FROM usage WHERE span = ? AND start < ?"};
  run(forget, std::tie(span, before));
}

/// Empty for a resource of the whole pool.
std::string take_partition(std::string& resource) {
  const std::size_t mark = resource.find(kPartitionMark);
  if (mark == std::string::npos) return "";
  std::string partition = resource.substr(0, mark);
  resource.erase(0, mark + 1);
  return partition;
}

}  // namespace

void charge_usage(SQLite::Database& database, std::int64_t start, std::int64_t end) {
  assert(start < end);
  SQLite::Statement charge{
      database,
      fmt::format(
          "INSERT INTO usage SELECT ?1, ?2, id, ?3, ?4, amount * (?4 - ?3) FROM series WHERE amount > 0 {}",
          kOrMerge)};
  for (std::int64_t first = start; first < end;) {
    const std::int64_t span = end - first > kHoursKeptFor + kDay ? kDay : kHour;
    const std::int64_t begin = first - (first % span);
    const std::int64_t last = first + std::min(end - first, span - (first % span));
    run(charge, std::tie(span, begin, first, last));
    first = last;
  }
  roll_up(database, kHour, end - kHoursKeptFor, kDay, "day");
  roll_up(database, kDay, end - kDaysKeptFor, kMonth, "month");
}

void note_gap(SQLite::Database& database, std::int64_t start, std::int64_t end, std::int64_t cycle_interval) {
  // A cycle with a time in the future leaves a gap in which others then run.
  SQLite::Statement refute{database, "DELETE FROM gaps WHERE first < ?1 AND last > ?1"};
  run(refute, std::tie(end));
  if (end - start <= kHour + (2 * cycle_interval)) return;
  SQLite::Statement insert{database, insertion("gaps", "first, last")};
  run(insert, std::tie(start, end));
}

void write_holdings(SQLite::Database& database, std::span<const Holding> holdings) {
  database.exec("UPDATE series SET amount = 0 WHERE amount > 0");
  SQLite::Statement hold{database,
                         "INSERT INTO series (group_name, submitter, resource, amount) VALUES (?, ?, ?, ?) "
                         "ON CONFLICT DO UPDATE SET amount = excluded.amount"};
  for (const auto& [group, submitter, resource, amount] : holdings) {
    if (amount > 0) run(hold, std::tie(group, submitter, resource, amount));
  }
}

std::vector<Gap> read_gaps(SQLite::Database& database, std::int64_t since, std::int64_t until) {
  SQLite::Statement query{
      database,
      "SELECT max(first, ?1), min(last, ?2) FROM gaps WHERE last > ?1 AND first < ?2 ORDER BY first"};
  query.bind(1, since);
  query.bind(2, until);
  std::vector<Gap> gaps;
  for (Gap gap; next_row(query, std::tie(gap.first, gap.last));) {
    // A single cycle between two gaps shows next to nothing of their use, so they count as one.
    if (gaps.empty() || gap.first > gaps.back().last) gaps.push_back(gap);
    gaps.back().last = std::max(gaps.back().last, gap.last);
  }
  return gaps;
}

Usage read_usage(SQLite::Database& database, std::int64_t since, std::int64_t until,
                 std::string_view partition) {
  Usage usage;
  SQLite::Statement query{database, kUsageQuery};
  with(query, std::tie(since, until, kHour, kDay, kMonth));
  Holding total;
  std::int64_t first = 0;
  std::int64_t last = 0;
  bool is_cut = false;
  while (next_row(
      query, std::tie(total.group, total.submitter, total.resource, total.amount, first, last, is_cut))) {
    if (total.resource.starts_with(kCapPrefix)) {
      total.resource.erase(0, kCapPrefix.size());
      if (partition.empty()) usage.caps.push_back(total);
      continue;
    }
    const std::string own = take_partition(total.resource);
    if (!own.empty()) usage.partitions.insert(own);
    if (!ascii::iequals(own, partition)) continue;
    usage.first = usage.totals.empty() ? first : std::min(usage.first, first);
    usage.last = std::max(usage.last, last);
    usage.estimated |= is_cut;
    usage.totals.push_back(total);
  }
  usage.gaps = read_gaps(database, since, until);
  return usage;
}

std::vector<WeightStep> read_weight_trend(SQLite::Database& database, const WeightFilter& filter,
                                          bool by_day) {
  const std::string prefix = filter.partition.empty() ? "" : ascii::lower(filter.partition) + kPartitionMark;
  SQLite::Statement query{database, kWeightTrendQuery};
  with(query,
       std::tuple{filter.since, filter.until, kHour, kDay, kMonth, by_day ? kDay : kHour,
                  prefix + std::string{kWeight}, prefix + std::string{kQuota}, std::string{kRootName}});
  if (filter.submitter) query.bind(":submitter", *filter.submitter);
  std::map<std::int64_t, WeightStep> by_start;
  std::string group;
  bool is_quota = false;
  double amount_seconds = 0;
  for (std::int64_t start = 0, first = 0, last = 0;
       next_row(query, std::tie(start, group, is_quota, first, last, amount_seconds));) {
    WeightStep& step = by_start.try_emplace(start, WeightStep{first, last}).first->second;
    step.first = std::min(step.first, first);
    step.last = std::max(step.last, last);
    (is_quota ? step.offered : step.by_top_group[group]) = amount_seconds;
  }
  std::vector<WeightStep> steps;
  steps.reserve(by_start.size());
  for (auto& [start, step] : by_start) steps.push_back(std::move(step));
  return steps;
}

}  // namespace parley::accounting
