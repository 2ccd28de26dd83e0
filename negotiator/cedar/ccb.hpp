#pragma once

#include "negotiator/cedar/client.hpp"
#include "negotiator/cedar/net/socket.hpp"

namespace parley::cedar {

/// Connects to a daemon that cannot be dialled, by having one of its CCB brokers ask it to call back.
/// `client` calls the broker. The result is like that of dial().
Task<Stream> connect_through_broker(Client& client, const Address& address, const Security& security,
                                    Deadline deadline);

}  // namespace parley::cedar
