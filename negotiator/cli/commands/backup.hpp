#pragma once

#include <filesystem>

// Each prints what it did. Failures throw, and then no file has changed.
namespace parley::cli {

/// Safe while the daemon writes.
void back_up(const std::filesystem::path& database, const std::filesystem::path& backup);
/// Refused while a daemon has the database. What was there is moved aside.
void restore(const std::filesystem::path& backup, const std::filesystem::path& database);

}  // namespace parley::cli
