// ANONYMOUS: nobody says anything about itself.
#include "negotiator/cedar/security/authenticator.hpp"

namespace parley::cedar {
namespace {

class AnonymousMethod final : public Authenticator {
 public:
  /// An anonymous negotiator would be refused later anyway, with a less helpful message.
  [[nodiscard]] std::optional<Lack> lack(const Security& security, Side side) const override {
    if (side == Side::server || security.role == Role::tool) return std::nullopt;
    return Lack{.message = "a negotiator must say who it is"};
  }

  Task<MethodResult> as_client(const Attempt& attempt) const override {
    co_await attempt.stream.exchange();
    co_return MethodResult{};
  }

  Task<MethodResult> as_server(const Attempt& attempt) const override {
    attempt.stream.put_int(1);
    co_return MethodResult{.user = "CONDOR_ANONYMOUS_USER@CONDOR_ANONYMOUS_USER",
                           .name = "CONDOR_ANONYMOUS_USER"};
  }
};

}  // namespace

const Authenticator& anonymous_method() {
  static const AnonymousMethod method;
  return method;
}

}  // namespace parley::cedar
