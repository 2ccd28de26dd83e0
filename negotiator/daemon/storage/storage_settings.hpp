#pragma once

#include <filesystem>
#include <string>

namespace parley::daemon {

/// What one reading of the configuration says about keeping the accounts.
struct StorageSettings {
  std::filesystem::path database{};
  std::string owner{};
  std::filesystem::path journal{};  ///< ACCOUNTANT_DATABASE_FILE.
  bool mirrors_journal = false;
  bool is_live = false;
};

}  // namespace parley::daemon
