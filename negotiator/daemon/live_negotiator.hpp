#pragma once

#include <filesystem>

#include "config/configuration.hpp"
#include "negotiator/daemon/settings.hpp"

namespace parley::daemon {

/// Fills in `settings` for the live pool at COLLECTOR_HOST: its negotiator, its service and the status page.
/// `process` must have its memory of the pool. Throws InputError for bad settings.
void read_live_settings(const config::Configuration& configuration, const std::filesystem::path& database,
                        const Process& process, Settings& settings);

}  // namespace parley::daemon
