#pragma once

#include "config/configuration.hpp"
#include "config/reader.hpp"

namespace parley::config {

/// Reads the main file, the local folders and files, and the environment, in HTCondor's order.
[[nodiscard]] Contents load_contents(const LoadOptions& options);

}  // namespace parley::config
