#pragma once

#include <filesystem>
#include <optional>
#include <string>
#include <vector>

#include "config/configuration.hpp"
#include "negotiator/cedar/net/network.hpp"

namespace parley::cedar {

/// The knobs that say how this program calls others, and how it can be called.
struct NetworkSettings {
  bool uses_ipv4 = true;
  bool uses_ipv6 = true;
  bool prefers_ipv4 = true;
  // The chosen interface's addresses. Each is empty if there is none, or its family is off.
  std::string ipv4{};
  std::string ipv6{};
  Diagnostic no_interface{};  ///< What to say if both are empty, and one is needed.
  bool binds_all_interfaces = true;
  PortRange incoming_ports{};
  PortRange outgoing_ports{};

  std::string alias{};
  std::string forwarding_host{};
  std::string private_network{};
  std::string private_ip{};

  bool uses_shared_port = false;
  std::filesystem::path shared_port_file{};
  std::filesystem::path socket_folder{};

  std::vector<Diagnostic> warnings{};

  [[nodiscard]] const std::string& own_ip() const {
    return ipv6.empty() || (prefers_ipv4 && !ipv4.empty()) ? ipv4 : ipv6;
  }
  [[nodiscard]] const std::string& own_ip_like(std::string_view ip) const {
    return is_ipv6(ip) ? ipv6 : ipv4;
  }
};

/// Throws InputError.
[[nodiscard]] NetworkSettings read_network(const config::Configuration& configuration);

}  // namespace parley::cedar
