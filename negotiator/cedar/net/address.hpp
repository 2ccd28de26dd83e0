#pragma once

#include <cstdint>
#include <filesystem>
#include <string>
#include <string_view>
#include <vector>

namespace parley::cedar {

inline constexpr std::uint16_t kCondorPort = 9618;

struct Endpoint {
  std::string host{};
  std::uint16_t port = 0;

  /// `host:port`, with an IPv6 address in brackets.
  [[nodiscard]] std::string text() const;
  bool operator==(const Endpoint&) const = default;
};

/// Where a daemon listens: what HTCondor calls a sinful string.
struct Address {
  std::string host{};
  std::uint16_t port = kCondorPort;
  std::string shared_port_name{};
  std::vector<Endpoint> alternatives{};
  std::string private_network{};
  Endpoint private_endpoint{};         ///< For callers in that network.
  std::vector<std::string> brokers{};  ///< For other callers: CCB contacts, each `address#id`.
  std::string alias{};                 ///< The host's name, which its certificate must have.
  /// If this is set, the daemon chooses its port when it starts, and leaves its address in this file.
  std::filesystem::path address_file{};

  /// Reads `<192.0.2.7:9618?sock=name&...>` or `host[:port][?sock=name]`. Throws Error.
  [[nodiscard]] static Address parse(std::string_view text, std::uint16_t default_port = kCondorPort);
  /// Gives only the host, port and shared port name, which together identify a daemon.
  [[nodiscard]] std::string text() const;
  /// What a caller in `own_network` should try, in order.
  [[nodiscard]] std::vector<Endpoint> endpoints(std::string_view own_network) const;
  /// Whether a caller in `own_network` must have a broker ask the daemon to call back.
  [[nodiscard]] bool needs_broker(std::string_view own_network) const;
  /// The whole sinful string of a daemon that listens here, on a TCP port of its own.
  [[nodiscard]] std::string to_advertise() const;
};

/// Makes the address of the daemon `name` from that of the shared port, or of another daemon behind it.
[[nodiscard]] std::string behind_shared_port(std::string_view address, std::string_view name);

}  // namespace parley::cedar
