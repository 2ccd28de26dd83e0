#pragma once

#include <filesystem>
#include <optional>

#include "classad/diagnostic.hpp"
#include "config/configuration.hpp"

namespace parley::daemon {

/// A warning if condor_preen, which clears SPOOL of what it does not know, would delete `database`.
[[nodiscard]] std::optional<Diagnostic> spool_warning(const config::Configuration& configuration,
                                                      const std::filesystem::path& database);

}  // namespace parley::daemon
