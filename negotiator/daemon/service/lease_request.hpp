#pragma once

#include <cstdint>
#include <span>
#include <string>

#include "accounting/ledger/account_edits.hpp"

namespace parley::daemon {

/// Reads the ad that `condor_userprio` sends to set or cancel a lease. Throws InputError.
[[nodiscard]] accounting::LeaseEdit read_lease_request(accounting::Leased setting,
                                                       std::span<const std::string> lines, std::int64_t now);

}  // namespace parley::daemon
