#pragma once

#include <functional>
#include <string>
#include <string_view>

#include "negotiator/cedar/security/authenticator.hpp"

// The three messages of PASSWORD and IDTOKENS, in which each side proves that it has the same key. After a
// failure they are still sent, with empty fields.
namespace parley::cedar {

/// What a daemon calls itself towards peers of HTCondor 23.9 and later.
inline constexpr std::string_view kPoolName = "condor@password";
/// Earlier peers expect this, and a domain.
inline constexpr std::string_view kFormerPoolName = "condor_pool@";

/// `peer` is the other side's offer or terms.
[[nodiscard]] bool expects_former_pool_name(const HandshakeAd& peer);

/// 256 bytes that are a constant of the protocol. Both methods make their keys with them.
[[nodiscard]] std::string proof_seed();

/// What a client says about itself, and the key that it must have.
struct SecretClaim {
  std::string name{};
  std::optional<std::string> token{};  ///< IDTOKENS sends the text of one.
  std::string key{};
  std::string secret{};  ///< What messages call the secret: "the pool's password".
};

/// On success the result's user is the name that the server gave itself.
Task<MethodResult> prove_secret(Stream& stream, const SecretClaim& claim);

/// Completes a claim that has just a name and any token, or refuses it by throwing Error.
using ClaimCheck = std::function<void(SecretClaim&)>;

/// On success the result's user is the client's name.
Task<MethodResult> demand_secret(Stream& stream, std::string_view own_name, bool has_token,
                                 const ClaimCheck& check);

}  // namespace parley::cedar
