#pragma once

#include "config/configuration.hpp"
#include "negotiator/cli/command.hpp"

namespace parley::cli {

inline constexpr Option kConfigOption{
    "config", "FILE", "The configuration (default: CONDOR_CONFIG, then HTCondor's usual places)"};
inline constexpr Option kLocalNameOption{"local-name", "NAME",
                                         "Let knobs prefixed with NAME. override the others"};

/// Loads the configuration that --config and --local-name select, and prints its warnings.
/// Unless it is `required`, finding none gives the defaults.
[[nodiscard]] config::Configuration load_configuration(const Arguments& arguments, bool required);

}  // namespace parley::cli
