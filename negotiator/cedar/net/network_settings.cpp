#include "negotiator/cedar/net/network_settings.hpp"

#include <fmt/core.h>

namespace parley::cedar {
namespace {

/// ENABLE_IPV4 or ENABLE_IPV6.
bool is_enabled(const config::Configuration& configuration, std::string_view knob) {
  return ascii::iequals(ascii::trim(configuration.text(knob).value_or("auto")), "auto") ||
         configuration.optional_boolean(knob).value_or(true);
}

/// Reads <prefix>LOWPORT and <prefix>HIGHPORT.
std::optional<PortRange> port_range(const config::Configuration& configuration, std::string_view prefix) {
  const std::string low_knob = fmt::format("{}LOWPORT", prefix);
  const std::string high_knob = fmt::format("{}HIGHPORT", prefix);
  const auto low = configuration.optional_integer(low_knob);
  const auto high = configuration.optional_integer(high_knob);
  if (!low && !high) return std::nullopt;
  if (!low || !high || *low > *high) {
    throw InputError{configuration.diagnostic(
        low ? low_knob : high_knob,
        fmt::format("{} and {} must both be set, with the lower port in the first", low_knob, high_knob))};
  }
  return PortRange{static_cast<std::uint16_t>(*low), static_cast<std::uint16_t>(*high)};
}

PortRange ports_for(const config::Configuration& configuration, std::string_view direction) {
  if (const auto own = port_range(configuration, direction)) return *own;
  return port_range(configuration, "").value_or(PortRange{});
}

std::string private_ip(const config::Configuration& configuration) {
  const auto interface = configuration.text("PRIVATE_NETWORK_INTERFACE");
  if (!interface) return {};
  return configuration.with_values({{"NETWORK_INTERFACE", *interface}}, "PRIVATE_NETWORK_INTERFACE")
      .text("IP_ADDRESS")
      .value_or("");
}

}  // namespace

NetworkSettings read_network(const config::Configuration& configuration) {
  const auto text = [&](std::string_view knob) { return configuration.text(knob).value_or(""); };
  NetworkSettings network{.uses_ipv4 = is_enabled(configuration, "ENABLE_IPV4"),
                          .uses_ipv6 = is_enabled(configuration, "ENABLE_IPV6"),
                          .prefers_ipv4 = configuration.boolean("PREFER_IPV4"),
                          .no_interface = configuration.diagnostic(
                              "NETWORK_INTERFACE", "NETWORK_INTERFACE names no interface of this host"),
                          .binds_all_interfaces = configuration.boolean("BIND_ALL_INTERFACES"),
                          .incoming_ports = ports_for(configuration, "IN_"),
                          .outgoing_ports = ports_for(configuration, "OUT_"),
                          .alias = configuration.text("HOST_ALIAS").value_or(text("FULL_HOSTNAME")),
                          .forwarding_host = text("TCP_FORWARDING_HOST"),
                          .private_network = text("PRIVATE_NETWORK_NAME"),
                          .private_ip = private_ip(configuration),
                          .uses_shared_port = configuration.boolean("USE_SHARED_PORT"),
                          .shared_port_file = text("SHARED_PORT_DAEMON_AD_FILE"),
                          .socket_folder = configuration.text("DAEMON_SOCKET_DIR").value_or("auto")};
  if (network.uses_ipv4) network.ipv4 = text("IPV4_ADDRESS");
  if (network.uses_ipv6) network.ipv6 = text("IPV6_ADDRESS");
  if (ascii::iequals(network.socket_folder.native(), "auto"))
    network.socket_folder = text("LOCK") + "/daemon_sock";
  return network;
}

}  // namespace parley::cedar
