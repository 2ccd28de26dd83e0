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
