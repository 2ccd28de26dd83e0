#pragma once

#include "config/configuration.hpp"
#include "negotiator/settings/command_line.hpp"

namespace parley::daemon {

using settings::Options;

/// Reads the configuration, in which the options then override their knobs. Throws InputError.
[[nodiscard]] config::Configuration load_configuration(const Options& options);

/// Says why the options are refused. condor_master discards standard error, so under it the log says so too.
void report_refusal(const Options& options);

}  // namespace parley::daemon
