#pragma once

#include <cstdint>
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

struct Usage {
  std::vector<Holding> totals;  ///< Amounts times seconds, by group, submitter and resource.
  std::int64_t first = 0;       ///< The part of the period for which there are records; both 0 if none.
  std::int64_t last = 0;
  bool estimated = false;  ///< The period covers only part of a record, which counts in proportion.
};

// These run within the store's transactions.
/// Charges the time from `start` to `end` to the holdings that were last written.
void charge_usage(SQLite::Database& database, std::int64_t start, std::int64_t end);
void write_holdings(SQLite::Database& database, std::span<const Holding> holdings);
[[nodiscard]] Usage read_usage(SQLite::Database& database, std::int64_t since, std::int64_t until);

}  // namespace parley::accounting
