#pragma once

#include <cstdint>
#include <optional>
#include <string_view>
#include <vector>

#include "config/configuration.hpp"
#include "negotiator/daemon/service/outgoing_ad.hpp"

// What the configuration adds to the Negotiator ad.
namespace parley::daemon {

/// The macros that NEGOTIATOR_ATTRS and its kin name, and the expressions of DAEMON_SHUTDOWN and
/// DAEMON_SHUTDOWN_FAST. One that cannot be advertised costs only itself, and a warning.
[[nodiscard]] OutgoingAd configured_attributes(const config::Configuration& configuration,
                                               std::string_view local_name,
                                               std::vector<Diagnostic>& warnings);

/// The knob whose expression holds in the Negotiator ad, if either does.
[[nodiscard]] std::optional<std::string_view> shutdown_knob(const OutgoingAd& ad, std::int64_t now);

}  // namespace parley::daemon
