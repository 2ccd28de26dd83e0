#pragma once

#include <filesystem>

namespace parley::daemon {

/// Makes the database's folder for the effective user, using root's rights if the process was started as
/// root. A database that root made beforehand is handed to that user too. Throws InputError.
void prepare_database_home(const std::filesystem::path& database);

/// Moves a database that no daemon has open, to a place where there is none. Throws, and then the database is
/// still where it was.
void move_database(const std::filesystem::path& from, const std::filesystem::path& to);

}  // namespace parley::daemon
