#pragma once

#include <optional>
#include <string>
#include <vector>

#include "classad/diagnostic.hpp"
#include "config/configuration.hpp"
#include "negotiator/process/log.hpp"
#include "negotiator/process/rotating_file.hpp"

namespace parley::settings {

/// Reads NEGOTIATOR_LOG and the knobs for the log's rotation. Throws InputError.
[[nodiscard]] log::Destination log_destination(const config::Configuration& configuration,
                                               std::vector<Diagnostic>& warnings);

struct MatchLog {
  RotatingFile file;
  std::string time_format;  ///< For strftime().
};

/// Reads NEGOTIATOR_MATCH_LOG and its kin. Nothing if no such log is kept. Throws InputError.
[[nodiscard]] std::optional<MatchLog> match_log(const config::Configuration& configuration,
                                                std::vector<Diagnostic>& warnings);

}  // namespace parley::settings
