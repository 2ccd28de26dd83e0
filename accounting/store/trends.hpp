#pragma once

#include <cstdint>
#include <map>
#include <optional>
#include <span>
#include <string>
#include <vector>

namespace SQLite {
class Database;
}

// What cycles did over time, for charts.
namespace parley::accounting {

struct WaitFilter {
  std::optional<std::string> code{};
  std::optional<std::string> submitter{};  ///< Its full name.
  std::optional<std::string> group{};      ///< With its subgroups. Not the root.
};

/// How many jobs some cycles left idle.
struct WaitTrend {
  std::vector<std::int64_t> times{};
  std::map<std::string, std::vector<double>> by_code{};  ///< Each has a value for each time.
};

// These run within the store's transactions.
/// Of all the kept cycles, oldest first.
[[nodiscard]] std::vector<std::int64_t> read_cycle_times(SQLite::Database& database);
/// `cycles` are numbers, in rising order. Those that the record of the past lacks are left out.
[[nodiscard]] WaitTrend read_wait_trend(SQLite::Database& database, const WaitFilter& filter,
                                        std::span<const std::int64_t> cycles);

}  // namespace parley::accounting
