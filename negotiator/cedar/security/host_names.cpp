#include "negotiator/cedar/security/host_names.hpp"

#include "negotiator/cedar/net/blocking_calls.hpp"

namespace parley::cedar {

Task<DnsResult> host_names(std::shared_ptr<const Access> access, std::string address, Side own_side,
                           Deadline deadline) {
  // Callers cannot take up the places that our own calls need.
  static constinit BlockingCalls of_servers{"DNS"};
  static constinit BlockingCalls of_callers{"DNS"};
  BlockingCalls& lookups = own_side == Side::client ? of_servers : of_callers;
  const auto names = std::make_shared<DnsResult>();
  const BlockingCalls::Work look_up = [names, access = std::move(access), address = std::move(address)] {
    *names = access->look_up(address);
  };
  const std::string failure = co_await lookups.run(look_up, deadline);
  co_return failure.empty() ? *names : DnsResult{.is_complete = false};
}

}  // namespace parley::cedar
