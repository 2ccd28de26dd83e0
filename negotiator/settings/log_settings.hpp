#pragma once

#include <vector>

#include "classad/diagnostic.hpp"
#include "config/configuration.hpp"
#include "negotiator/process/log.hpp"

namespace parley::settings {

/// Reads NEGOTIATOR_LOG and the knobs for the log's rotation. Throws InputError.
[[nodiscard]] log::Destination log_destination(const config::Configuration& configuration,
                                               std::vector<Diagnostic>& warnings);

}  // namespace parley::settings
