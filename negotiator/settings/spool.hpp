#pragma once

#include <filesystem>
#include <optional>
#include <string>

#include "classad/diagnostic.hpp"
#include "config/configuration.hpp"

namespace parley::settings {

/// The negotiator's SPOOL, or the pool's if that holds it.
[[nodiscard]] std::string outermost_spool(const config::Configuration& configuration);

/// A warning if condor_preen would delete `database`, as it does with unknown files in SPOOL.
[[nodiscard]] std::optional<Diagnostic> spool_warning(const config::Configuration& configuration,
                                                      const std::filesystem::path& database);

}  // namespace parley::settings
