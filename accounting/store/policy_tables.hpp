#pragma once

#include <span>

#include "accounting/ledger/cycle_record.hpp"

namespace SQLite {
class Database;
}

// Reservations, waiting clocks and the groups' resources. These run within the store's transactions.
namespace parley::accounting {

void read_policy_state(SQLite::Database& database, Ledger& ledger);
/// Adds resources and dominant shares to `groups`, which must be those of the latest cycle.
void read_latest_resources(SQLite::Database& database, std::span<GroupFigures> groups);
void write_policy_state(SQLite::Database& database, const CycleRecord& cycle);

}  // namespace parley::accounting
