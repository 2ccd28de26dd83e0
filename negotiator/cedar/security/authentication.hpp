#pragma once

#include <string>
#include <string_view>

#include "negotiator/cedar/net/address.hpp"
#include "negotiator/cedar/security/settings.hpp"
#include "negotiator/cedar/wire/stream.hpp"

namespace parley::cedar {

struct Outcome {
  Identity identity{};     ///< Its method is `none` if all failed. Only the server learns the rest.
  std::string failures{};  ///< Why each method that was tried failed.
};

/// Tries the methods of the server's terms in turn. `called` is the address that was called.
Task<Outcome> authenticate_to_server(Stream& stream, const Security& security, const Attributes& terms,
                                     const Address& called);
/// `own` is the address that the server advertises.
Task<Outcome> authenticate_client(Stream& stream, const Security& security, std::string_view methods,
                                  const Address& own);

}  // namespace parley::cedar
