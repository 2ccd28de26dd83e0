#pragma once

#include <functional>

#include "negotiator/cedar/net/socket.hpp"

namespace parley::cedar {

/// Runs `work` on a thread of its own, for calls that cannot be interrupted, and rethrows what it throws.
/// Returns false if the deadline passes first. The work then goes on, so it must own all that it touches.
Task<bool> run_blocking(std::function<void()> work, Deadline deadline);

}  // namespace parley::cedar
