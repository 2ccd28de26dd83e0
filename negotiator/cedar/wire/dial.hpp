#pragma once

#include "negotiator/cedar/net/network_settings.hpp"
#include "negotiator/cedar/net/socket.hpp"
#include "negotiator/cedar/wire/stream.hpp"

namespace parley::cedar {

/// Connects to the daemon, through its shared port if it has one. The stream keeps `deadline` as its own.
Task<Stream> dial(const Address& address, const NetworkSettings& network, Deadline deadline);

}  // namespace parley::cedar
