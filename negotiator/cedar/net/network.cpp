#include "negotiator/cedar/net/network.hpp"

#include <arpa/inet.h>
#include <netdb.h>

#include <algorithm>
#include <cassert>
#include <memory>

#include "negotiator/cedar/net/error.hpp"
#include "negotiator/cedar/net/text.hpp"

namespace parley::cedar {
namespace {

constexpr unsigned kBits = 128;
constexpr unsigned kMappedPrefixBits = 96;

Ip mask_of(unsigned bits) {
  assert(bits <= kBits);
  Ip mask{};
  for (unsigned bit = 0; bit < bits; ++bit) mask.at(bit / 8) |= 0x80U >> (bit % 8);
  return mask;
}

/// Reads `10.1.*` or `2001:db8:*`.
std::optional<Network> starred_network(std::string_view text) {
  const bool is_v4 = text.find(':') == std::string_view::npos;
  const char separator = is_v4 ? '.' : ':';
  std::string start{text.substr(0, text.find('*'))};
  const auto fields = static_cast<unsigned>(std::ranges::count(start, separator));
  const bool only_stars_follow = text.find_first_not_of("*.:", start.size()) == std::string_view::npos;
  if (!start.ends_with(separator) || !only_stars_follow || fields >= (is_v4 ? 4 : 8)) return std::nullopt;
  for (unsigned field = fields; is_v4 && field < 3; ++field) start += "0.";
  const auto base = to_ip(start + (is_v4 ? "0" : ":"));
  if (!base) return std::nullopt;
  return Network{*base, mask_of(is_v4 ? kMappedPrefixBits + (8 * fields) : 16 * fields)};
}

struct Lookup {
  std::unique_ptr<addrinfo, void (*)(addrinfo*)> first{nullptr, freeaddrinfo};
  int status = 0;
};

Lookup look_up(const std::string& name) {
  addrinfo hints{};
  hints.ai_socktype = SOCK_STREAM;
  addrinfo* first = nullptr;
  const int status = getaddrinfo(name.c_str(), nullptr, &hints, &first);
  return {{first, freeaddrinfo}, status};
}

bool is_definite(int status) {
  return status == 0 || status == EAI_NONAME || status == EAI_NODATA;
}

}  // namespace

std::optional<Ip> to_ip(std::string_view text) {
  if (text.starts_with('[') && text.ends_with(']')) text = text.substr(1, text.size() - 2);
  text = cut(text, '%').first;
  const std::string full = (text.find(':') == std::string_view::npos ? "::ffff:" : "") + std::string{text};
  Ip ip{};
  const bool is_short = full.find('.') == std::string::npos && full != text;
  return !is_short && inet_pton(AF_INET6, full.c_str(), ip.data()) == 1 ? std::optional{ip} : std::nullopt;
}

std::optional<Network> Network::parse(std::string_view text) {
  if (text.ends_with('*')) return starred_network(text);
  const auto [start, size] = cut(text, '/');
  const auto base = to_ip(start);
  if (!base) return std::nullopt;
  if (start == text) return Network{*base, mask_of(kBits)};
  const unsigned skipped = start.find(':') == std::string_view::npos ? kMappedPrefixBits : 0;
  if (const auto bits = to_number<unsigned>(size); bits && *bits <= kBits - skipped) {
    return Network{*base, mask_of(skipped + *bits)};
  }
  auto mask = to_ip(size);
  if (!mask) return std::nullopt;
  std::fill_n(mask->begin(), skipped / 8, 0xff);
  return Network{*base, *mask};
}

bool Network::contains(const Ip& ip) const {
  for (std::size_t at = 0; at < ip.size(); ++at) {
    if (((ip[at] ^ base[at]) & mask[at]) != 0) return false;
  }
  return true;
}

Endpoint to_endpoint(const sockaddr& address, socklen_t size) {
  char host[NI_MAXHOST];
  char port[NI_MAXSERV];
  if ((address.sa_family != AF_INET && address.sa_family != AF_INET6) ||
      getnameinfo(&address, size, host, sizeof host, port, sizeof port, NI_NUMERICHOST | NI_NUMERICSERV) !=
          0) {
    throw Error{"a socket has no IP address"};
  }
  std::string_view text = host;
  constexpr std::string_view kMapped = "::ffff:";
  if (text.starts_with(kMapped) && text.find('.') != std::string_view::npos)
    text.remove_prefix(kMapped.size());
  return {std::string{text}, to_number<std::uint16_t>(port).value_or(0)};
}

DnsResult addresses_of(const std::string& name) {
  const Lookup lookup = look_up(name);
  DnsResult answer{.is_complete = is_definite(lookup.status)};
  for (const addrinfo* each = lookup.first.get(); each != nullptr; each = each->ai_next) {
    answer.found.push_back(to_endpoint(*each->ai_addr, each->ai_addrlen).host);
  }
  return answer;
}

DnsResult names_of(const std::string& address, std::vector<std::string> candidates, bool in_reverse) {
  DnsResult answer;
  if (const Lookup own = look_up(address); in_reverse && own.first) {
    char name[NI_MAXHOST];
    const int status =
        getnameinfo(own.first->ai_addr, own.first->ai_addrlen, name, sizeof name, nullptr, 0, NI_NAMEREQD);
    if (status == 0) candidates.emplace_back(name);
    answer.is_complete = is_definite(status);
  }
  // Whoever owns an address can give it any name, so a name counts only if it resolves to the address.
  for (std::string& name : candidates) {
    const DnsResult addresses = addresses_of(name);
    answer.is_complete = answer.is_complete && addresses.is_complete;
    if (std::ranges::count(addresses.found, address) > 0) answer.found.push_back(std::move(name));
  }
  return answer;
}

}  // namespace parley::cedar
