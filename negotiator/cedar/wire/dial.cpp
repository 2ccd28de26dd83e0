#include "negotiator/cedar/wire/dial.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "negotiator/cedar/net/resolve.hpp"
#include "negotiator/cedar/wire/commands.hpp"

namespace parley::cedar {
namespace {

Task<std::vector<Endpoint>> reachable_endpoints(const Address& address, const NetworkSettings& network,
                                                Deadline deadline) {
  std::vector<Endpoint> reachable;
  const std::vector<Endpoint> named = address.endpoints(network.private_network);
  for (const Endpoint& endpoint : named) {
    const std::vector<std::string> ips = co_await resolve(endpoint.host, deadline);
    for (const std::string& ip : ips) {
      if (is_ipv6(ip) ? network.uses_ipv6 : network.uses_ipv4) reachable.push_back({ip, endpoint.port});
    }
  }
  co_return reachable;
}

Task<Socket> connect_to_any(const Address& address, const NetworkSettings& network, Deadline deadline) {
  const std::vector<Endpoint> endpoints = co_await reachable_endpoints(address, network, deadline);
  std::string failure = network.uses_ipv4 && network.uses_ipv6
                            ? "DNS gives no address for the name"
                            : "it has no address that ENABLE_IPV4 and ENABLE_IPV6 allow";
  auto left = std::ssize(endpoints);
  for (const Endpoint& endpoint : endpoints) {
    const Deadline share = share_of_time(deadline, left--);
    const Source source{network.binds_all_interfaces ? "" : network.own_ip_like(endpoint.host),
                        network.outgoing_ports};
    try {
      co_return co_await Socket::connect(endpoint, source, share);
    } catch (const Error& error) {
      failure = error.what();
    }
  }
  throw Error{fmt::format("{}: cannot connect: {}", address.text(), failure)};
}

}  // namespace

Task<Stream> dial(const Address& address, const NetworkSettings& network, Deadline deadline) {
  Socket socket = co_await connect_to_any(address, network, deadline);
  Stream stream{std::move(socket), address.text()};
  stream.set_deadline(deadline);
  if (!address.shared_port_name.empty()) {
    stream.put_int(command::kSharedPortConnect);
    stream.put_string(address.shared_port_name);
    stream.put_string("Parley");
    stream.put_int(
        std::max<std::int64_t>(1, std::chrono::ceil<std::chrono::seconds>(deadline - Clock::now()).count()));
    stream.put_int(0);
    stream.end_message();
  }
  co_return stream;
}

}  // namespace parley::cedar
