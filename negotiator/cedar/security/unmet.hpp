#pragma once

#include <vector>

#include "config/configuration.hpp"

namespace parley::cedar {

/// The settings of security and the network that parleyd cannot meet on this host. It looks at files, and
/// calls nobody. A secret that this user may not read is taken to be in order. Throws InputError as
/// read_security() does.
[[nodiscard]] std::vector<Diagnostic> unmet_security(const config::Configuration& configuration);

}  // namespace parley::cedar
