#pragma once

#include <filesystem>
#include <optional>
#include <string>

#include "negotiator/settings/log_settings.hpp"

namespace parley::daemon {

/// What one reading of the configuration says about keeping the accounts and the matches.
struct StorageSettings {
  std::filesystem::path database{};
  std::string owner{};
  std::filesystem::path journal{};  ///< ACCOUNTANT_DATABASE_FILE.
  bool mirrors_journal = false;
  bool is_live = false;
  std::optional<settings::MatchLog> match_log{};
};

}  // namespace parley::daemon
