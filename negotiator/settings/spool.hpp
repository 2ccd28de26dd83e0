#pragma once

#include <filesystem>
#include <optional>
#include <string>

#include "classad/diagnostic.hpp"
#include "config/configuration.hpp"

namespace parley::settings {

/// The path from `folder` to `path`, or an empty one if it does not lie there.
[[nodiscard]] std::filesystem::path path_within(const std::filesystem::path& folder,
                                                const std::filesystem::path& path);

/// The negotiator's SPOOL, or the pool's if that holds it.
[[nodiscard]] std::string outermost_spool(const config::Configuration& configuration);

/// A warning if condor_preen would delete `database`, as it does with unknown files in SPOOL.
[[nodiscard]] std::optional<Diagnostic> spool_warning(const config::Configuration& configuration,
                                                      const std::filesystem::path& database);

}  // namespace parley::settings
