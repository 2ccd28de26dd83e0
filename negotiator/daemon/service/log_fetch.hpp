#pragma once

#include <filesystem>
#include <optional>
#include <string_view>

#include "config/configuration.hpp"
#include "negotiator/cedar/wire/stream.hpp"

namespace parley::daemon {

/// The file that condor_fetchlog means by NEGOTIATOR or NEGOTIATOR_MATCH, to which a suffix such as `.old`
/// may be added. Nothing for any other name.
[[nodiscard]] std::optional<std::filesystem::path> log_named(const config::Configuration& configuration,
                                                             std::string_view name);

/// Reads condor_fetchlog's request, and sends the log or the reason why not.
cedar::Task<> send_log(config::Configuration configuration, cedar::Stream& stream);

}  // namespace parley::daemon
