#pragma once

#include <cstdint>
#include <span>

#include "accounting/ledger/cycle_history.hpp"

namespace SQLite {
class Database;
}

namespace parley::accounting {

/// Ends the open waits that the cycle no longer has, and begins its new ones. Nothing is written for a job
/// whose reason has the same code and subject as before. Returns how many rows it added. It runs within the
/// store's transaction.
std::size_t write_waits(SQLite::Database& database, std::int64_t cycle, std::int64_t now,
                        const CycleHistory& history, std::span<const std::int64_t> queue_ids);

}  // namespace parley::accounting
