#pragma once

#include <sys/socket.h>

#include <array>
#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "negotiator/cedar/net/address.hpp"

namespace parley::cedar {

/// An IPv6 address, or an IPv4 address mapped into one.
using Ip = std::array<std::uint8_t, 16>;

[[nodiscard]] std::optional<Ip> to_ip(std::string_view text);

/// The IP address must be valid.
[[nodiscard]] inline bool is_ipv6(std::string_view ip) {
  return ip.find(':') != std::string_view::npos;
}

/// The address that stands for all interfaces, in the family of `ip`.
[[nodiscard]] inline std::string any_address_like(std::string_view ip) {
  return is_ipv6(ip) ? "::" : "0.0.0.0";
}

/// Port 0 lets the kernel choose.
struct PortRange {
  std::uint16_t low = 0;
  std::uint16_t high = 0;
};

struct Network {
  Ip base{};
  Ip mask{};

  /// Reads `10.1.2.3`, `10.1.*`, `10.0.0.0/8`, `10.0.0.0/255.0.0.0`, and the like for IPv6.
  [[nodiscard]] static std::optional<Network> parse(std::string_view text);
  [[nodiscard]] bool contains(const Ip& ip) const;
};

/// Throws Error unless the address is of IPv4 or IPv6.
[[nodiscard]] Endpoint to_endpoint(const sockaddr& address, socklen_t size);

struct DnsResult {
  std::vector<std::string> found{};
  bool is_complete = true;  ///< False if a look-up failed. "No such name" is a complete result.
};

// These two block until DNS answers.
[[nodiscard]] DnsResult addresses_of(const std::string& name);
/// The `candidates` that resolve to the address. With `in_reverse`, the name that a reverse look-up gives is
/// a candidate too.
[[nodiscard]] DnsResult names_of(const std::string& address, std::vector<std::string> candidates,
                                 bool in_reverse);

}  // namespace parley::cedar
