#pragma once

#include <string>
#include <vector>

#include "config/configuration.hpp"
#include "config/knob_effects.hpp"

namespace parley::cli {

/// Sentences on the changes between two configurations that a comparison cannot show, by the caveats
/// that `effect_of` gives.
[[nodiscard]] std::vector<std::string> notes_on_changes(
    const config::Configuration& present, const config::Configuration& changed,
    config::KnobEffect (*effect_of)(std::string_view name));

}  // namespace parley::cli
