#pragma once

#include <span>

#include "accounting/ledger/cycle_record.hpp"

namespace SQLite {
class Database;
}

// Reservations, waiting clocks and the groups' resources. These run within the store's transactions. A reader
// cannot bring an older format up to date, and finds nothing in it.
namespace parley::accounting {

void read_policy_state(SQLite::Database& database, Ledger& ledger);
/// `groups` are those of the latest cycle.
void read_latest_resources(SQLite::Database& database, std::span<GroupFigures> groups);
void write_policy_state(SQLite::Database& database, const CycleRecord& cycle);

}  // namespace parley::accounting
