#pragma once

#include <array>
#include <string_view>

// The files that stand beside a database. Each has the database's name with a suffix.
namespace parley::accounting {

inline constexpr std::string_view kWalSuffix = "-wal";    ///< SQLite's write-ahead log.
inline constexpr std::string_view kShmSuffix = "-shm";    ///< SQLite's index of that log.
inline constexpr std::string_view kLockSuffix = "-lock";  ///< See DaemonLock.

/// The database itself, and all of its side files.
inline constexpr std::array kDatabaseFileSuffixes{std::string_view{}, kWalSuffix, kShmSuffix, kLockSuffix};

}  // namespace parley::accounting
