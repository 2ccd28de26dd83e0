#pragma once

#include <filesystem>
#include <optional>

#include "classad/diagnostic.hpp"
#include "config/configuration.hpp"

namespace parley::settings {

/// A warning if condor_preen would delete `database`, as it does with unknown files in SPOOL.
[[nodiscard]] std::optional<Diagnostic> spool_warning(const config::Configuration& configuration,
                                                      const std::filesystem::path& database);

}  // namespace parley::settings
