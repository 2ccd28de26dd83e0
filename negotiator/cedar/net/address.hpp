#pragma once

#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

namespace parley::cedar {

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
  std::uint16_t port = 9618;
  std::string shared_port_name{};
  std::vector<Endpoint> alternatives{};
  std::string private_network{};
  Endpoint private_endpoint{};  ///< For callers in that network.
  bool has_broker = false;      ///< It expects to be called through CCB.

  /// Reads `<192.0.2.7:9618?sock=name&...>` or `host[:port][?sock=name]`. Throws Error.
  [[nodiscard]] static Address parse(std::string_view text);
  /// Gives only the host, port and shared port name, which together identify a daemon.
  [[nodiscard]] std::string text() const;
  /// What a caller in `own_network` should try, in order.
  [[nodiscard]] std::vector<Endpoint> endpoints(std::string_view own_network) const;
};

/// Makes the address of the daemon `name` from that of the shared port, or of another daemon behind it.
[[nodiscard]] std::string behind_shared_port(std::string_view address, std::string_view name);

}  // namespace parley::cedar
