#pragma once

#include <string>
#include <vector>

#include "config/configuration.hpp"

namespace parley::cli {

/// Sentences on the changes between two configurations that comparing one cycle under each cannot show.
[[nodiscard]] std::vector<std::string> notes_on_changes(const config::Configuration& present,
                                                        const config::Configuration& changed);

}  // namespace parley::cli
