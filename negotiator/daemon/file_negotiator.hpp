#pragma once

#include <filesystem>
#include <memory>

#include "config/configuration.hpp"
#include "negotiator/daemon/cycles/negotiator.hpp"

namespace parley::daemon {

/// Negotiates over PARLEY_SLOTS_FILE and PARLEY_JOBS_FILE. Throws InputError for bad settings.
[[nodiscard]] std::unique_ptr<Negotiator> make_file_negotiator(const config::Configuration& configuration,
                                                               const std::filesystem::path& database);

}  // namespace parley::daemon
