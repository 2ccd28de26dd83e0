#include "accounting/store/trends.hpp"

#include <algorithm>
#include <numeric>

#include "accounting/store/rows.hpp"

namespace parley::accounting {
namespace {

// '/' comes right after '.'.
constexpr const char* kWaitTrendQuery = R"sql(
SELECT code, began, coalesce(ended, ?2 + 1), last_proc - first_proc + 1
FROM history_waits CROSS JOIN history_queues q ON q.id = queue
WHERE (ended IS NULL OR ended > ?1) AND coalesce(code = ?3, true) AND coalesce(submitter = ?4, true)
  AND coalesce(lower(group_name) || '.' >= lower(?5) || '.' AND lower(group_name) < lower(?5) || '/', true))sql";

void bind_if_set(SQLite::Statement& query, int index, const std::optional<std::string>& text) {
  if (text) query.bind(index, *text);
}

}  // namespace

std::vector<std::int64_t> read_cycle_times(SQLite::Database& database) {
  SQLite::Statement query{database, "SELECT time FROM cycles ORDER BY number"};
  std::vector<std::int64_t> times;
  for (std::int64_t time = 0; next_row(query, std::tie(time));) times.push_back(time);
  return times;
}

WaitTrend read_wait_trend(SQLite::Database& database, const WaitFilter& filter,
                          std::span<const std::int64_t> cycles) {
  WaitTrend trend;
  std::vector<std::int64_t> recorded;
  SQLite::Statement find{database, "SELECT time FROM history_cycles WHERE number = ?"};
  for (const std::int64_t number : cycles) {
    if (std::int64_t time = 0; next_row(with(find, std::tie(number)), std::tie(time))) {
      recorded.push_back(number);
      trend.times.push_back(time);
    }
  }
  if (recorded.empty()) return trend;

  SQLite::Statement query{database, kWaitTrendQuery};
  with(query, std::tie(recorded.front(), recorded.back()));
  bind_if_set(query, 3, filter.code);
  bind_if_set(query, 4, filter.submitter);
  bind_if_set(query, 5, filter.group);
  const auto place_of = [&](std::int64_t cycle) {
    return std::ranges::lower_bound(recorded, cycle) - recorded.begin();
  };
  // First the changes from one cycle to the next, and then their running sums.
  std::string code;
  double jobs = 0;
  for (std::int64_t began = 0, ended = 0; next_row(query, std::tie(code, began, ended, jobs));) {
    if (place_of(began) >= place_of(ended)) continue;
    std::vector<double>& changes = trend.by_code.try_emplace(code, recorded.size() + 1).first->second;
    changes[place_of(began)] += jobs;
    changes[place_of(ended)] -= jobs;
  }
  for (auto& [name, values] : trend.by_code) {
    values.pop_back();
    std::partial_sum(values.begin(), values.end(), values.begin());
  }
  return trend;
}

}  // namespace parley::accounting
