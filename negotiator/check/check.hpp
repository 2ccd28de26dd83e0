#pragma once

#include <vector>

#include "config/configuration.hpp"
#include "negotiator/check/finding.hpp"

namespace parley::check {

/// Finds all that is wrong or suspect, including Configuration::warnings(), in the order of files and lines.
/// It opens no file and no socket, so what the knobs point to is not checked.
[[nodiscard]] std::vector<Finding> check_configuration(const config::Configuration& configuration);

}  // namespace parley::check
