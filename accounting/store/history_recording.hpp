#pragma once

#include <cstdint>

#include "accounting/ledger/cycle_record.hpp"

namespace SQLite {
class Database;
}

// These run within the store's transactions.
namespace parley::accounting {

/// Adds the history of the cycle with that number, if it has one, and removes some of what is past its
/// limits.
void record_history(SQLite::Database& database, std::int64_t number, const CycleRecord& cycle,
                    std::int64_t cycle_interval);

}  // namespace parley::accounting
