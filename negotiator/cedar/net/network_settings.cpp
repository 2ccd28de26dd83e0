#include "negotiator/cedar/net/network_settings.hpp"

#include <fmt/core.h>

#include <algorithm>

namespace parley::cedar {
namespace {

/// ENABLE_IPV4 or ENABLE_IPV6.
bool is_enabled(const config::Configuration& configuration, std::string_view knob) {
  return ascii::iequals(ascii::trim(configuration.text(knob).value_or("auto")), "auto") ||
         configuration.optional_boolean(knob).value_or(true);
}

/// Reads <prefix>LOWPORT and <prefix>HIGHPORT. As in HTCondor, the second counts only with the first,
/// and any other faulty pair means any port.
PortRange port_range(const config::Configuration& configuration, std::string_view prefix,
                     PortRange unless_set, std::vector<Diagnostic>& warnings) {
  constexpr std::int64_t kFirstOpenPort = 1024;
  const std::string low_knob = fmt::format("{}LOWPORT", prefix);
  const std::string high_knob = fmt::format("{}HIGHPORT", prefix);
  const std::int64_t low = configuration.optional_integer(low_knob).value_or(0);
  const std::int64_t high = configuration.optional_integer(high_knob).value_or(0);
  if (low == 0 && high == 0) return unless_set;
  if (const bool has_low = configuration.text(low_knob).has_value(); !has_low || low > high) {
    warnings.push_back(configuration.diagnostic(
        low != 0 ? low_knob : high_knob, fmt::format("{} and {} give no range of ports", low_knob, high_knob),
        "set both, with the lower port in the first"));
    return has_low ? PortRange{} : unless_set;
  }
  const bool has_open_ports = high >= kFirstOpenPort;
  if (low < kFirstOpenPort) {
    warnings.push_back(configuration.diagnostic(
        low_knob,
        fmt::format("{} is {}, but Parley uses no port below {}{}", low_knob, low, kFirstOpenPort,
                    has_open_ports ? "" : ", so any other is used"),
        fmt::format("give a range from {} on, and open it in the firewall", kFirstOpenPort)));
  }
  if (!has_open_ports) return {};
  return {static_cast<std::uint16_t>(std::max(low, kFirstOpenPort)), static_cast<std::uint16_t>(high)};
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
                          .alias = configuration.text("HOST_ALIAS").value_or(text("FULL_HOSTNAME")),
                          .forwarding_host = text("TCP_FORWARDING_HOST"),
                          .private_network = text("PRIVATE_NETWORK_NAME"),
                          .private_ip = private_ip(configuration),
                          .uses_shared_port = configuration.boolean("USE_SHARED_PORT"),
                          .shared_port_file = text("SHARED_PORT_DAEMON_AD_FILE"),
                          .socket_folder = configuration.text("DAEMON_SOCKET_DIR").value_or("auto")};
  const PortRange ports = port_range(configuration, "", {}, network.warnings);
  network.incoming_ports = port_range(configuration, "IN_", ports, network.warnings);
  network.outgoing_ports = port_range(configuration, "OUT_", ports, network.warnings);
  if (network.uses_ipv4) network.ipv4 = text("IPV4_ADDRESS");
  if (network.uses_ipv6) network.ipv6 = text("IPV6_ADDRESS");
  if (ascii::iequals(network.socket_folder.native(), "auto"))
    network.socket_folder = text("LOCK") + "/daemon_sock";
  return network;
}

}  // namespace parley::cedar
