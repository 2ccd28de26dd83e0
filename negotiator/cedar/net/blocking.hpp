#pragma once

#include <functional>

#include "negotiator/cedar/net/socket.hpp"

namespace parley::cedar {

/// Runs `work` on a thread of its own, for calls that cannot be interrupted, and rethrows what it throws.
/// Returns false if the deadline passes first. The work then goes on, so it must own all that it touches.
Task<bool> run_blocking(std::function<void()> work, Deadline deadline);
/// If the deadline passes first, the result is empty and incomplete.
Task<DnsResult> ask_dns(std::function<DnsResult()> question, Deadline deadline);
/// The IP addresses of a host, which may itself be one.
Task<std::vector<std::string>> resolve(std::string host, Deadline deadline);

}  // namespace parley::cedar
