#pragma once

#include <filesystem>

namespace SQLite {
class Database;
}

namespace parley::accounting {

/// The format of a file without tables.
inline constexpr int kNoFormat = 0;

/// Throws StoreError if the file belongs to another program, or has a format that this Parley does not read.
[[nodiscard]] int format_of(SQLite::Database& database, const std::filesystem::path& path);

[[nodiscard]] bool is_newest(int format);

/// Brings the file from `format`, as format_of() gave it, to the newest one, within the caller's transaction.
void migrate(SQLite::Database& database, int format);

}  // namespace parley::accounting
