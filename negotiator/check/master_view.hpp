#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "config/configuration.hpp"

// The configuration as condor_master and its other daemons read it.
namespace parley::check {

/// A macro as the daemon of that name sees it. Throws InputError.
[[nodiscard]] std::string text_for(std::string_view daemon, const config::Configuration& knobs,
                                   std::string_view name);

/// The words that condor_master makes of a knob such as NEGOTIATOR_ARGS; nothing if a quote is not closed.
[[nodiscard]] std::optional<std::vector<std::string>> split_daemon_arguments(std::string_view text);

/// The -local-name in NEGOTIATOR_ARGS; empty if there is none.
[[nodiscard]] std::string local_name_from_master(const config::Configuration& knobs);

}  // namespace parley::check
