#include "negotiator/settings/http_address.hpp"

#include <charconv>

namespace parley::settings {

std::optional<HostAndPort> parse_http_address(std::string_view address) {
  const std::size_t colon = address.rfind(':');
  std::string_view host = address.substr(0, colon == std::string_view::npos ? 0 : colon);
  const bool is_bracketed = host.starts_with('[') && host.ends_with(']');
  if (is_bracketed) host = host.substr(1, host.size() - 2);
  std::uint16_t port = 0;
  const char* const end = address.data() + address.size();
  const auto read = std::from_chars(address.data() + (colon + 1), end, port);
  if (host.empty() || host.find_first_of(is_bracketed ? "/ " : "/ :") != std::string_view::npos ||
      read.ec != std::errc{} || read.ptr != end) {
    return std::nullopt;
  }
  return HostAndPort{std::string{host}, port};
}

}  // namespace parley::settings
