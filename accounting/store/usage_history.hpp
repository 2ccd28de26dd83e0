#pragma once

#include <cstdint>
#include <map>
#include <optional>
#include <set>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "accounting/ledger/holding.hpp"

namespace SQLite {
class Database;
}

// Who held how much of what, by the hour. Old hours are merged into days, and old days into months.
namespace parley::accounting {

/// A time in which no cycle ran.
struct Gap {
  std::int64_t first = 0;
  std::int64_t last = 0;
};

struct Usage {
  std::vector<Holding> totals;  ///< Amounts times seconds, by group, submitter and resource.
  std::int64_t first = 0;       ///< The part of the period for which there are records; both 0 if none.
  std::int64_t last = 0;
  bool estimated = false;       ///< The period covers only part of a record, which counts in proportion.
  std::vector<Gap> gaps;        ///< In order, and cut to the period.
  std::vector<Holding> caps{};  ///< Like `totals`, without submitters. A partition has none.
  std::set<std::string> partitions{};  ///< All that have a record in the period, in lower case.
};

struct WeightFilter {
  std::int64_t since = 0;
  std::int64_t until = 0;
  std::string partition{};                 ///< Empty for the whole pool.
  std::optional<std::string> submitter{};  ///< Its full name.
};

/// The slot weight times seconds of one hour, day or month, or of the part of it that has a record.
struct WeightStep {
  std::int64_t first = 0;
  std::int64_t last = 0;
  std::map<std::string, double> by_top_group{};
  double offered = 0;  ///< By the whole pool or partition.

  [[nodiscard]] double held() const {
    double sum = 0;
    for (const auto& [group, amount] : by_top_group) sum += amount;
    return sum;
  }
};

// These run within the store's transactions.
/// Charges the time from `start` to `end` to the holdings that were last written.
void charge_usage(SQLite::Database& database, std::int64_t start, std::int64_t end);
/// Records the time between two cycles as a gap, if it is over an hour more than two of `cycle_interval`.
void note_gap(SQLite::Database& database, std::int64_t start, std::int64_t end, std::int64_t cycle_interval);
void write_holdings(SQLite::Database& database, std::span<const Holding> holdings);
/// In order, and cut to the period.
[[nodiscard]] std::vector<Gap> read_gaps(SQLite::Database& database, std::int64_t since, std::int64_t until);
[[nodiscard]] Usage read_usage(SQLite::Database& database, std::int64_t since, std::int64_t until,
                               std::string_view partition);
/// In order of time. The steps are hours where those are kept, unless `by_day`.
[[nodiscard]] std::vector<WeightStep> read_weight_trend(SQLite::Database& database,
                                                        const WeightFilter& filter, bool by_day);

}  // namespace parley::accounting
