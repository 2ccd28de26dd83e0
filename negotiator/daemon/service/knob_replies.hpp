#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "config/configuration.hpp"
#include "negotiator/daemon/service/outgoing_ad.hpp"

// The replies to condor_config_val. As in HTCondor, whoever has READ rights sees every macro.
namespace parley::daemon {

struct KnobReply {
  std::vector<std::optional<std::string>> strings{};  ///< Nothing is sent as HTCondor's null string.
  std::optional<OutgoingAd> ad{};                     ///< Follows the strings.
};

/// To CONFIG_VAL, which asks for a macro's value or for pool::kAllDecidingKnobs.
[[nodiscard]] KnobReply plain_knob_reply(const config::Configuration& configuration, std::string_view name);

/// To DC_CONFIG_VAL, which asks for a macro with its origin, for `?names[:PATTERN]` or for `?stats`.
[[nodiscard]] KnobReply detailed_knob_reply(const config::Configuration& configuration,
                                            std::string_view question);

}  // namespace parley::daemon
