#pragma once

#include <filesystem>
#include <optional>
#include <string>
#include <string_view>

#include "config/configuration.hpp"

// Where a negotiator's database is. Each has a default of its own, which condor_preen leaves alone.
namespace parley::settings {

inline constexpr std::string_view kDatabaseKnob = "PARLEY_DATABASE_FILE";

/// What a database records as its owner: the local name in lower case, or "negotiator" without one. A second
/// negotiator may have no name but a SPOOL inside the pool's, and then that is added.
[[nodiscard]] std::string owner_name(const config::Configuration& configuration);

/// Where a new database goes: the knob if it is set, or else the default. It opens no file.
/// Throws InputError if the knob is empty.
[[nodiscard]] std::filesystem::path planned_database(const config::Configuration& configuration);

/// The planned database, unless this negotiator already has one at another place that can be a default.
[[nodiscard]] std::filesystem::path find_database(const config::Configuration& configuration);

/// Like find_database(), but never a default at which another negotiator has its accounts. A command may read
/// those, and a daemon must not take them.
[[nodiscard]] std::filesystem::path find_own_database(const config::Configuration& configuration);

/// A warning if `own` is yet to be made, although there is or was a database at the plain default.
[[nodiscard]] std::optional<std::string> note_on_new_database(const config::Configuration& configuration,
                                                              const std::filesystem::path& own);

}  // namespace parley::settings
