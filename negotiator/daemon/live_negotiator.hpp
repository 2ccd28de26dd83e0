#pragma once

#include <filesystem>

#include "config/configuration.hpp"
#include "negotiator/daemon/settings.hpp"

namespace parley::daemon {

/// Fills in the negotiator of the pool at COLLECTOR_HOST, and its service. Throws InputError for bad
/// settings.
void read_live_settings(const config::Configuration& configuration, const std::filesystem::path& database,
                        const Process& process, Settings& settings);

}  // namespace parley::daemon
