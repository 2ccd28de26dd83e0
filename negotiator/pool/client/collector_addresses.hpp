#pragma once

#include <vector>

#include "config/configuration.hpp"
#include "negotiator/cedar/net/address.hpp"

namespace parley::pool {

/// The entries of COLLECTOR_HOST, of which there is at least one. Throws InputError.
[[nodiscard]] std::vector<cedar::Address> collector_addresses(const config::Configuration& configuration);

}  // namespace parley::pool
