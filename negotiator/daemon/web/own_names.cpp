#include "negotiator/daemon/web/own_names.hpp"

#include <algorithm>
#include <boost/asio/ip/address.hpp>
#include <optional>

#include "classad/ascii.hpp"
#include "negotiator/settings/http_address.hpp"

namespace parley::web {
namespace {

std::optional<boost::asio::ip::address> as_ip(const std::string& host) {
  boost::system::error_code is_name;
  const auto address = boost::asio::ip::make_address(host, is_name);
  return is_name ? std::nullopt : std::optional{address};
}

/// Without a port, and without the dot that may end a full name.
std::string host_in(std::string_view text) {
  auto parsed = settings::parse_http_address(text);
  if (!parsed) parsed = settings::parse_http_address(std::string{text} + ":80");
  std::string host = parsed ? parsed->host : std::string{text};
  if (host.ends_with('.')) host.pop_back();
  return host;
}

}  // namespace

OwnNames::OwnNames(const config::Configuration& configuration) {
  const std::string listening = host_in(configuration.text(settings::kHttpAddressKnob).value_or(""));
  const auto ip = as_ip(listening);
  is_public_ = ip ? !ip->is_loopback() : !ascii::iequals(listening, "localhost");
  if (!listening.empty()) names_.push_back(listening);
  for (const char* knob : {"FULL_HOSTNAME", "HOSTNAME", "PARLEY_HTTP_HOSTS"}) {
    for (const std::string& name : configuration.list(knob)) names_.push_back(host_in(name));
  }
}

bool OwnNames::accept(std::string_view header) const {
  const std::string host = host_in(header);
  return header.empty() || as_ip(host) || std::ranges::any_of(names_, [&](const std::string& name) {
           return name == "*" || ascii::iequals(name, host);
         });
}

}  // namespace parley::web
