#pragma once

#include "negotiator/daemon/settings.hpp"

namespace parley::daemon {

/// Negotiates until it is asked to stop, and returns the exit status. Throws if the first settings are bad.
/// Takes over the process's signals, so call it before starting any thread.
[[nodiscard]] int run(const Options& options);

}  // namespace parley::daemon
