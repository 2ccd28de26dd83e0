#include "negotiator/cedar/wire/dial.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "negotiator/cedar/wire/commands.hpp"

namespace parley::cedar {
namespace {

Task<std::vector<Endpoint>> resolve(std::vector<Endpoint> endpoints, Deadline deadline) {
  std::vector<Endpoint> resolved;
  for (const Endpoint& endpoint : endpoints) {
    if (to_ip(endpoint.host)) {
      resolved.push_back(endpoint);
      continue;
    }
    std::function<DnsResult()> question = [name = endpoint.host] { return addresses_of(name); };
    const DnsResult answer = co_await ask_dns(std::move(question), deadline);
    for (const std::string& ip : answer.found) resolved.push_back({ip, endpoint.port});
  }
  co_return resolved;
}

Task<Socket> connect_to_any(const Address& address, std::string_view own_network, Deadline deadline) {
  const std::vector<Endpoint> endpoints = co_await resolve(address.endpoints(own_network), deadline);
  std::string failure = "DNS gives no address for the name";
  auto left = std::ssize(endpoints);
  for (const Endpoint& endpoint : endpoints) {
    // Each endpoint gets a share of the time, so that one which never answers leaves some for the others.
    const Deadline now = Clock::now();
    const Deadline share = now + (deadline - now) / left--;
    try {
      co_return co_await Socket::connect(endpoint, share);
    } catch (const Error& error) {
      failure = error.what();
    }
  }
  throw Error{fmt::format("{}: cannot connect: {}{}", address.text(), failure,
                          address.has_broker ? "; it expects calls through CCB, which is unsupported" : "")};
}

}  // namespace

Task<Stream> dial(const Address& address, std::string_view own_network, Deadline deadline) {
  Socket socket = co_await connect_to_any(address, own_network, deadline);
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
