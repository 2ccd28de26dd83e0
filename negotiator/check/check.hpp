#pragma once

#include <vector>

#include "config/configuration.hpp"
#include "negotiator/check/finding.hpp"
#include "negotiator/check/known_ads.hpp"

namespace parley::check {

/// Finds all that is wrong or suspect, including Configuration::warnings(), in the order of files and lines.
/// It opens no socket, and of the files that the knobs name it looks only at those for security and
/// at the negotiator's program.
[[nodiscard]] std::vector<Finding> check_configuration(const config::Configuration& configuration,
                                                       const KnownAds& ads = {});

}  // namespace parley::check
