#pragma once

#include <span>
#include <vector>

#include "accounting/ledger/pending_match.hpp"

namespace SQLite {
class Database;
}

// These run within the store's transactions.
namespace parley::accounting {

[[nodiscard]] std::vector<PendingMatch> read_pending_matches(SQLite::Database& database);
void write_pending_matches(SQLite::Database& database, std::span<const PendingMatch> matches);

}  // namespace parley::accounting
