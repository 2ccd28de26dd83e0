#pragma once

#include <string>
#include <vector>

#include "negotiator/cedar/net/socket.hpp"

namespace parley::cedar {

/// The IP addresses of a host, which may itself be one. There are none if DNS is slow.
Task<std::vector<std::string>> resolve(std::string host, Deadline deadline);

}  // namespace parley::cedar
