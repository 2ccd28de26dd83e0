#include "negotiator/cedar/net/address.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <tuple>

#include "negotiator/cedar/net/error.hpp"
#include "negotiator/cedar/net/network.hpp"
#include "negotiator/cedar/net/text.hpp"
#include "negotiator/process/printable.hpp"

namespace parley::cedar {
namespace {

constexpr std::size_t kMaxAlternatives = 8;

bool is_name_character(char c) {
  return (ascii::lower(c) >= 'a' && ascii::lower(c) <= 'z') || (c >= '0' && c <= '9') ||
         std::string_view{"._-:"}.find(c) != std::string_view::npos;
}

std::string percent_decoded(std::string_view text) {
  std::string result;
  for (std::size_t at = 0; at < text.size(); ++at) {
    const auto code = text[at] == '%' ? to_number<std::uint8_t>(text.substr(at + 1, 2), 16) : std::nullopt;
    result += code ? static_cast<char>(*code) : text[at];
    if (code) at += 2;
  }
  return result;
}

std::string percent_encoded(std::string_view text) {
  std::string result;
  for (const char c : text) {
    result += is_name_character(c) ? std::string{c} : fmt::format("%{:02x}", static_cast<unsigned char>(c));
  }
  return result;
}

/// The endpoint and the options.
std::pair<std::string_view, std::string_view> parts_of(std::string_view text) {
  text = ascii::trim(text);
  if (text.starts_with('<') && text.ends_with('>')) text = text.substr(1, text.size() - 2);
  return cut(text, '?');
}

std::optional<Endpoint> to_endpoint(std::string_view text, std::uint16_t default_port = kCondorPort) {
  auto [host, port] = cut(text, ':');
  if (text.starts_with('[') && text.find(']') != std::string_view::npos) {
    std::tie(host, port) = cut(text.substr(1), ']');
    if (!port.empty() && !port.starts_with(':')) return std::nullopt;
    port = cut(port, ':').second;
  } else if (std::ranges::count(text, ':') > 1) {
    host = text;
    port = {};
  }
  const auto number = port.empty() ? default_port : to_number<std::uint16_t>(port);
  if (!number || host.empty() || host.size() > 255 || !std::ranges::all_of(host, is_name_character)) {
    return std::nullopt;
  }
  return Endpoint{std::string{host}, *number};
}

/// Reads `192.0.2.7-9618+[2001-db8--7]-9618`.
std::vector<Endpoint> to_alternatives(std::string list) {
  std::ranges::replace(list, '-', ':');
  std::vector<Endpoint> found;
  for (const std::string_view item : ascii::items(list, "+")) {
    auto endpoint = to_endpoint(item);
    if (endpoint && found.size() < kMaxAlternatives) found.push_back(std::move(*endpoint));
  }
  return found;
}

std::vector<std::string> to_brokers(std::string_view list) {
  std::vector<std::string> found;
  for (const std::string_view item : ascii::items(list, " ")) {
    if (found.size() < kMaxAlternatives) found.emplace_back(item);
  }
  return found;
}

bool is_in_network(const Address& address, std::string_view network) {
  return !address.private_network.empty() && ascii::iequals(address.private_network, network);
}

std::string with_name(std::string_view address, std::string_view name, bool is_outer) {
  const auto [endpoint, options] = parts_of(address);
  std::string kept;
  for (const std::string_view option : ascii::items(options, "&;")) {
    const auto [key, value] = cut(option, '=');
    if (key == "PrivAddr" && is_outer) {
      kept += fmt::format("PrivAddr={}&", percent_encoded(with_name(percent_decoded(value), name, false)));
    } else if (key != "sock" && key != "noUDP") {
      kept.append(option) += '&';
    }
  }
  return fmt::format("<{}?{}noUDP&sock={}>", endpoint, kept, name);
}

}  // namespace

std::string Endpoint::text() const {
  if (host.find(':') != std::string::npos) return fmt::format("[{}]:{}", host, port);
  return fmt::format("{}:{}", host, port);
}

Address Address::parse(std::string_view text, std::uint16_t default_port) {
  const auto refusal = [&] {
    return Error{fmt::format("'{}' is not an address such as host:9618?sock=name", printable_excerpt(text))};
  };
  const auto [place, options] = parts_of(text);
  const auto endpoint = to_endpoint(place, default_port);
  if (!endpoint) throw refusal();
  Address address{endpoint->host, endpoint->port};
  for (const std::string_view option : ascii::items(options, "&;")) {
    const std::string_view key = cut(option, '=').first;
    const std::string value = percent_decoded(cut(option, '=').second);
    if (key == "sock") address.shared_port_name = value;
    if (key == "addrs") address.alternatives = to_alternatives(value);
    if (key == "PrivNet") address.private_network = value;
    if (key == "PrivAddr") address.private_endpoint = to_endpoint(parts_of(value).first).value_or(Endpoint{});
    if (key == "CCBID") address.brokers = to_brokers(value);
    if (key == "alias") address.alias = value;
  }
  if (address.alias.empty() && !to_ip(address.host)) address.alias = address.host;
  if (!std::ranges::all_of(address.shared_port_name, is_name_character)) throw refusal();
  return address;
}

std::string Address::text() const {
  return fmt::format("<{}{}{}>", Endpoint{host, port}.text(),
                     shared_port_name.empty() ? "" : "?sock=", shared_port_name);
}

std::vector<Endpoint> Address::endpoints(std::string_view own_network) const {
  std::vector<Endpoint> found;
  const auto add = [&](const Endpoint& endpoint) {
    if (!endpoint.host.empty() && std::ranges::find(found, endpoint) == found.end())
      found.push_back(endpoint);
  };
  if (is_in_network(*this, own_network)) add(private_endpoint);
  add({host, port});
  std::ranges::for_each(alternatives, add);
  return found;
}

bool Address::needs_broker(std::string_view own_network) const {
  return !brokers.empty() && !is_in_network(*this, own_network);
}

std::string Address::to_advertise() const {
  const std::string endpoint = Endpoint{host, port}.text();
  std::string options;
  if (!private_endpoint.host.empty()) {
    options = fmt::format("PrivAddr={}&PrivNet={}&", percent_encoded("<" + private_endpoint.text() + ">"),
                          percent_encoded(private_network));
  }
  std::string listed = endpoint;
  std::ranges::replace(listed, ':', '-');
  options += fmt::format("addrs={}&", listed);
  if (!alias.empty()) options += fmt::format("alias={}&", percent_encoded(alias));
  // Without noUDP, a schedd sends RESCHEDULE as a datagram.
  return fmt::format("<{}?{}noUDP>", endpoint, options);
}

std::string behind_shared_port(std::string_view address, std::string_view name) {
  return with_name(address, name, true);
}

}  // namespace parley::cedar
