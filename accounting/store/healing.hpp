#pragma once

#include <string>
#include <vector>

namespace SQLite {
class Database;
}

namespace parley::accounting {

/// Replaces the figures that are infinite or absurd, as a slot of boundless weight could leave them in
/// format 3 or in an accounting file. Returns the names of the accounts that it changed. It runs within the
/// caller's transaction.
std::vector<std::string> heal(SQLite::Database& database);

}  // namespace parley::accounting
