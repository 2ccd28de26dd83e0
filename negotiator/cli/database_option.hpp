#pragma once

#include <filesystem>

#include "negotiator/cli/command.hpp"
#include "negotiator/cli/load_configuration.hpp"
#include "negotiator/settings/database_place.hpp"

// For the commands that always work on a database.
namespace parley::cli {

inline constexpr Option kDatabaseOption{"db", "FILE", "The database (default: PARLEY_DATABASE_FILE)"};

/// The value of --db, or else the configuration's database.
[[nodiscard]] inline std::filesystem::path database_path(const Arguments& arguments) {
  if (const auto given = arguments.value("db")) return *given;
  return settings::find_database(load_configuration(arguments, /*required=*/true));
}

}  // namespace parley::cli
