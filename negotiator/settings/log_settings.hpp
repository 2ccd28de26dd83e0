#pragma once

#include <vector>

#include "classad/diagnostic.hpp"
#include "config/configuration.hpp"
#include "negotiator/process/log.hpp"

namespace parley::daemon {

/// Where NEGOTIATOR_LOG and its kin send the log. Throws InputError.
[[nodiscard]] log::Destination log_destination(const config::Configuration& configuration,
                                               std::vector<Diagnostic>& warnings);

}  // namespace parley::daemon
