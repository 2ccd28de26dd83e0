#pragma once

#include <cstdint>
#include <span>
#include <string>
#include <vector>

#include "negotiator/daemon/service/outgoing_ad.hpp"

namespace parley::daemon {

/// The ads that a query asks for by its Requirements, Projection and LimitResults, each as its lines.
/// Throws InputError if the query does not parse or costs too much.
[[nodiscard]] std::vector<std::vector<std::string>> answer_query(std::span<const std::string> query,
                                                                 std::span<const OutgoingAd> ads,
                                                                 std::int64_t now);

}  // namespace parley::daemon
