#pragma once

#include <filesystem>

namespace parley::daemon {

/// Makes the database's folder for the user as whom the process acts, with root's help if the process has it.
/// A database that root made beforehand is handed to that user too. Throws InputError.
void prepare_database_home(const std::filesystem::path& database);

}  // namespace parley::daemon
