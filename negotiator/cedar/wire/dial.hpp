#pragma once

#include "negotiator/cedar/net/socket.hpp"
#include "negotiator/cedar/wire/stream.hpp"

namespace parley::cedar {

/// A stream to the daemon, through its shared port if it has one. The deadline stays on the stream.
Task<Stream> dial(const Address& address, std::string_view own_network, Deadline deadline);

}  // namespace parley::cedar
