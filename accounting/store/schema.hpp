#pragma once

#include <filesystem>

namespace SQLite {
class Database;
}

namespace parley::accounting {

/// The format of a file without tables.
inline constexpr int kNoFormat = 0;

/// Throws InputError if the file belongs to another program, or to a newer Parley.
[[nodiscard]] int format_of(SQLite::Database& database, const std::filesystem::path& path);

/// Converts from `format` to the newest one, within the caller's transaction.
void migrate(SQLite::Database& database, int format);

}  // namespace parley::accounting
