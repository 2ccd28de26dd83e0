#pragma once

#include <memory>
#include <string>

#include "negotiator/cedar/net/socket.hpp"
#include "negotiator/cedar/security/access.hpp"
#include "negotiator/cedar/security/method_settings.hpp"

namespace parley::cedar {

/// Access::look_up(), off the event loop. If DNS is slow, the result is empty and incomplete.
Task<DnsResult> host_names(std::shared_ptr<const Access> access, std::string address, Side own_side,
                           Deadline deadline);

}  // namespace parley::cedar
