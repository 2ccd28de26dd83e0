#pragma once

#include <string>
#include <string_view>

#include "negotiator/cedar/net/address.hpp"
#include "negotiator/cedar/security/security_details.hpp"
#include "negotiator/cedar/wire/stream.hpp"

namespace parley::cedar {

struct AuthenticationResult {
  Identity identity{};     ///< Its method is `none` if all failed. A client learns only the method.
  std::string failures{};  ///< Why each method that was tried failed.
};

/// Tries in turn the methods that the server's reply allows. `called` is the address that was called.
Task<AuthenticationResult> authenticate_to_server(Stream& stream, const Security& security,
                                                  const HandshakeAd& negotiated, const Address& called);
/// `own` is the address that the server advertises.
Task<AuthenticationResult> authenticate_client(Stream& stream, const Security& security,
                                               std::string_view methods, const Address& own);

}  // namespace parley::cedar
