#pragma once

#include <cstdint>
#include <string_view>

namespace parley {

/// The versions of IP over which a daemon can be reached, as a set of bits.
enum class AddressFamilies : std::uint8_t { ipv4 = 1, ipv6 = 2, both = ipv4 | ipv6 };

[[nodiscard]] constexpr bool overlap(AddressFamilies a, AddressFamilies b) {
  return (static_cast<unsigned>(a) & static_cast<unsigned>(b)) != 0;
}

/// Those of the main address and of the entries of addrs=, as in <10.0.0.1:9618?addrs=[fd00--1]-9618>. An
/// address that shows neither, as in a dump that lacks it, must rule nothing out, and so counts as both.
[[nodiscard]] constexpr AddressFamilies families_of(std::string_view address) {
  constexpr std::string_view kList = "addrs=";
  bool ipv4 = false;
  bool ipv6 = false;
  const auto note = [&](std::size_t start) {
    if (start >= address.size()) return;
    ipv4 |= address[start] >= '0' && address[start] <= '9';
    ipv6 |= address[start] == '[';
  };
  note(1);
  if (const std::size_t list = address.find(kList); list != std::string_view::npos) {
    address.remove_prefix(list + kList.size());
    note(0);
    for (std::size_t i = 0; i < address.size() && address[i] != '&' && address[i] != ';'; ++i) {
      if (address[i] == '+') note(i + 1);
    }
  }
  if (ipv4 == ipv6) return AddressFamilies::both;
  return ipv4 ? AddressFamilies::ipv4 : AddressFamilies::ipv6;
}

}  // namespace parley
