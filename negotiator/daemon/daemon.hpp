#pragma once

#include "negotiator/daemon/settings.hpp"

namespace parley::daemon {

/// Negotiates until a signal asks it to stop. Throws if the first settings are bad.
/// Takes over the process's signals, so call it before starting any thread.
void run(const Options& options);

}  // namespace parley::daemon
