#pragma once

#include <string>
#include <string_view>

#include "negotiator/cedar/security/authenticator.hpp"

// How client and server go through the methods until one works.
namespace parley::cedar {

struct AuthenticationResult {
  Identity identity{};     ///< Of the other side. Its method is `none` if all failed.
  std::string failures{};  ///< Why each method that was tried failed.
};

/// Takes out of a server's `methods` those that the client offers but that cannot work here, and says why.
[[nodiscard]] std::string drop_unusable_methods(std::string& methods, const Security& security,
                                                const HandshakeAd& offer);

/// Tries in turn the methods that the server's terms allow.
Task<AuthenticationResult> authenticate_to_server(const Attempt& attempt);
Task<AuthenticationResult> authenticate_client(const Attempt& attempt, std::string_view methods);

}  // namespace parley::cedar
