#pragma once

#include "accounting/ledger/cycle_record.hpp"

namespace SQLite {
class Database;
}

// The caps and the partitions of the latest cycle. These run within the store's transactions.
namespace parley::accounting {

void read_caps_and_partitions(SQLite::Database& database, StoredCycle& latest);
void write_caps_and_partitions(SQLite::Database& database, const CycleRecord& cycle);

}  // namespace parley::accounting
