#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>

#include "negotiator/cedar/net/socket.hpp"
#include "negotiator/cedar/security/security_details.hpp"
#include "negotiator/cedar/wire/channel.hpp"
#include "negotiator/cedar/wire/stream.hpp"

namespace parley::cedar {

/// Something that a method needs, and that this host does not have.
struct Lack {
  std::string knob{};
  std::string message{};
  std::string fix{};
  bool is_certain = true;  ///< False if it may be there for root.
};

/// One try of a method on one connection.
struct Attempt {
  Stream& stream;
  const Security& security;
  const HandshakeAd& peer;  ///< The client's offer or the server's terms, whichever the other side sent.
  const Address& server;    ///< The address that the client called, or that the server advertises.
  Deadline deadline;
};

/// What a method found out about the other side.
struct MethodResult {
  std::string failure{};  ///< Empty if it succeeded.
  std::string user{kUnauthenticated};
  std::string name{};  ///< What the map file is asked about. Empty if the method's names are not mapped.
  std::optional<Token> token{};
};

/// An authentication method. After a failure both sides are still in step, and go on to the next method;
/// only a broken connection throws Error. The last message may be left for the caller to flush.
class Authenticator {
 public:
  virtual ~Authenticator() = default;

  /// What keeps the method from working with any peer. It looks at local files, and calls nobody.
  [[nodiscard]] virtual std::optional<Lack> lack(const Security& /*security*/, Side /*side*/) const {
    return std::nullopt;
  }
  /// Why a client need not try the method with this server. Empty if it should.
  [[nodiscard]] virtual std::string why_not_try(const Attempt& attempt) const {
    return lack(attempt.security, Side::client).value_or(Lack{}).message;
  }
  virtual Task<MethodResult> as_client(const Attempt& attempt) const = 0;
  virtual Task<MethodResult> as_server(const Attempt& attempt) const = 0;
};

// Each is in a file method_*.cpp.
[[nodiscard]] const Authenticator& anonymous_method();
[[nodiscard]] const Authenticator& claimtobe_method();
[[nodiscard]] const Authenticator& fs_method();
[[nodiscard]] const Authenticator& fs_remote_method();
[[nodiscard]] const Authenticator& kerberos_method();
[[nodiscard]] const Authenticator& munge_method();
[[nodiscard]] const Authenticator& password_method();
[[nodiscard]] const Authenticator& ssl_method();
[[nodiscard]] const Authenticator& token_method();

/// `method` must not be `none`.
[[nodiscard]] const Authenticator& authenticator_of(Method method);

/// How most methods tell the other side whether a step worked.
[[nodiscard]] inline std::int64_t status_of(std::string_view failure) {
  return failure.empty() ? 0 : -1;
}

}  // namespace parley::cedar
