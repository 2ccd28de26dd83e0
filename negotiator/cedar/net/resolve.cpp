#include "negotiator/cedar/net/resolve.hpp"

#include "negotiator/cedar/net/blocking_calls.hpp"

namespace parley::cedar {

Task<std::vector<std::string>> resolve(std::string host, Deadline deadline) {
  if (to_ip(host)) co_return std::vector<std::string>(1, host);
  static constinit BlockingCalls lookups{"DNS"};
  const auto ips = std::make_shared<std::vector<std::string>>();
  const BlockingCalls::Work look_up = [ips, host] { *ips = addresses_of(host).found; };
  const std::string failure = co_await lookups.run(look_up, deadline);
  if (!failure.empty()) co_return std::vector<std::string>{};
  co_return std::move(*ips);
}

}  // namespace parley::cedar
