// CLAIMTOBE: the client says who it is, and the server believes it.
#include <unistd.h>

#include "negotiator/cedar/net/blocking_calls.hpp"
#include "negotiator/cedar/security/authenticator.hpp"
#include "negotiator/cedar/security/privileges.hpp"

namespace parley::cedar {
namespace {

constinit BlockingCalls own_name_lookups{"the database of users"};

class ClaimToBeMethod final : public Authenticator {
 public:
  Task<MethodResult> as_client(const Attempt& attempt) const override {
    Channel& channel = attempt.stream.channel();
    const ClaimToBeSettings& settings = attempt.security.methods.claimtobe;
    const auto name = std::make_shared<std::string>(settings.user);
    MethodResult result;
    if (name->empty()) {
      const BlockingCalls::Work look_up = [name] { *name = user_name(geteuid()); };
      result.failure = co_await own_name_lookups.run(look_up, attempt.deadline);
    }
    channel.put_int(result.failure.empty() ? 1 : 0);
    if (!result.failure.empty()) co_return result;
    channel.put_string(settings.includes_domain ? *name + '@' + attempt.security.uid_domain : *name);
    co_await attempt.stream.exchange();
    if (channel.get_int() != 1) result.failure = "it refuses our name";
    co_return result;
  }

  Task<MethodResult> as_server(const Attempt& attempt) const override {
    Channel& channel = attempt.stream.channel();
    co_await attempt.stream.exchange();
    if (channel.get_int() != 1) co_return MethodResult{"the caller does not know its name"};
    std::string name = channel.get_string();
    if (attempt.security.methods.claimtobe.includes_domain) name = attempt.security.with_domain(name);
    channel.put_int(1);
    co_return MethodResult{.user = name, .name = name};
  }
};

}  // namespace

const Authenticator& claimtobe_method() {
  static const ClaimToBeMethod method;
  return method;
}

}  // namespace parley::cedar
