#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>

namespace parley::settings {

inline constexpr std::string_view kHttpAddressKnob = "PARLEY_HTTP_ADDRESS";
/// What to tell someone whose address does not parse.
inline constexpr std::string_view kExpectedHttpAddress = "expected host:port, such as 127.0.0.1:9680";

struct HostAndPort {
  std::string host;
  std::uint16_t port = 0;
};

/// Accepts `host:port` and `[IPv6]:port`. The host is not looked up.
[[nodiscard]] std::optional<HostAndPort> parse_http_address(std::string_view address);

}  // namespace parley::settings
