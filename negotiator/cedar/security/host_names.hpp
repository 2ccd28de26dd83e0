#pragma once

#include <memory>
#include <string>

#include "negotiator/cedar/net/socket.hpp"
#include "negotiator/cedar/security/access.hpp"

namespace parley::cedar {

/// Access::look_up(), off the event loop. If DNS is slow, the result is empty and incomplete.
Task<DnsResult> host_names(std::shared_ptr<const Access> access, std::string address, Deadline deadline);

}  // namespace parley::cedar
