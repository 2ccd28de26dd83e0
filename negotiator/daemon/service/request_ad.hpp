#pragma once

#include <fmt/core.h>

#include <span>
#include <string>
#include <string_view>

#include "classad/diagnostic.hpp"
#include "negotiator/pool/client/wire_ads.hpp"

namespace parley::daemon {

/// The ad of these lines. Throws InputError, which calls the ad `what`, if one of them cannot be read.
[[nodiscard]] inline pool::WireAd parse_request_ad(pool::AdReceiver& receiver,
                                                   std::span<const std::string> lines,
                                                   std::string_view what) {
  for (const std::string& line : lines) receiver.add(line);
  const auto received = receiver.finish();
  if (!received.problem.empty()) throw InputError{{}, fmt::format("bad {}: {}", what, received.problem)};
  return received.ad;
}

}  // namespace parley::daemon
