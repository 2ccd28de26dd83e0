#pragma once

#include <cstddef>
#include <cstdint>

#include "accounting/ledger/cycle_history.hpp"

namespace SQLite {
class Database;
}

namespace parley::accounting {

/// Removes the oldest cycles from the record while it is past its limits, but never the latest. So that no
/// cycle stalls, it removes only a fixed number of rows more than the cycle added, and later calls go on.
/// It runs within the store's transaction.
void prune_history(SQLite::Database& database, std::int64_t now, const HistoryLimits& limits,
                   std::size_t added_rows);

}  // namespace parley::accounting
