#pragma once

#include <cstdint>
#include <string>
#include <vector>

#include "config/configuration.hpp"
#include "negotiator/pool/query/running_knobs.hpp"

namespace parley::pool {

enum class KnobSource : std::uint8_t { negotiator, own_configuration };

/// The configuration under which to ask about a live pool: the tool's `own`, with the deciding knobs of
/// `source`. Adds a warning for whatever may then differ from the running negotiator.
[[nodiscard]] config::Configuration live_configuration(const config::Configuration& own,
                                                       const RunningKnobs& running, KnobSource source,
                                                       std::vector<std::string>& warnings);

}  // namespace parley::pool
