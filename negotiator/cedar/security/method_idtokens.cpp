// IDTOKENS: each side proves that it has the token's signature.
#include <fmt/core.h>

#include <algorithm>
#include <ctime>

#include "negotiator/cedar/net/text.hpp"
#include "negotiator/cedar/security/secret_files.hpp"
#include "negotiator/cedar/security/shared_secret.hpp"
#include "negotiator/process/printable.hpp"

namespace parley::cedar {
namespace {

SecretClaim claim_of(const Token& token) {
  return {token.subject, token.text, hkdf(token.signature, proof_seed() + token.text, "master ka"),
          fmt::format("the token of '{}'", printable_excerpt(token.subject))};
}

std::optional<Token> token_for_server(const Attempt& attempt) {
  const HandshakeAd& terms = attempt.peer;
  return attempt.security.keyring.token_for(
      cut(terms.text("TrustDomain"), ',').first, terms.text("IssuerKeys"),
      expects_former_pool_name(terms) ? kFormerPoolName : kPoolName, std::time(nullptr));
}

std::string no_token_for_server(const Attempt& attempt) {
  return fmt::format("there is no unexpired token for the trust domain '{}'",
                     printable_excerpt(attempt.peer.text("TrustDomain")));
}

class TokenMethod final : public Authenticator {
 public:
  [[nodiscard]] std::optional<Lack> lack(const Security& security, Side side) const override {
    const Keyring& keyring = security.keyring;
    if (!keyring.key_names().empty()) return std::nullopt;
    if (side == Side::server) {
      return Lack{"SEC_PASSWORD_DIRECTORY",
                  fmt::format("no signing key can be read in {}", printable(keyring.key_folder.native())),
                  fmt::format("copy the collector's signing key to {}, with mode 600",
                              printable(keyring.pool_key_file.native())),
                  !keyring.may_hide_keys()};
    }
    if (!keyring.token_files().empty()) return std::nullopt;
    return Lack{"SEC_TOKEN_SYSTEM_DIRECTORY", "neither a token nor a signing key can be read",
                security.how_to_get_a_token(),
                !keyring.may_hide_keys() && std::ranges::none_of(keyring.token_folders, is_forbidden)};
  }

  [[nodiscard]] std::string why_not_try(const Attempt& attempt) const override {
    return token_for_server(attempt) ? "" : no_token_for_server(attempt);
  }

  Task<MethodResult> as_client(const Attempt& attempt) const override {
    const std::optional<Token> token = token_for_server(attempt);
    if (!token) attempt.stream.channel().fail(no_token_for_server(attempt));
    const SecretClaim claim = claim_of(*token);
    co_return co_await prove_secret(attempt.stream, claim);
  }

  Task<MethodResult> as_server(const Attempt& attempt) const override {
    std::optional<Token> token;
    const ClaimCheck check = [&](SecretClaim& claim) {
      token = attempt.security.keyring.accept(claim.token.value(), std::time(nullptr));
      if (claim.name != token->subject) throw Error{"the caller's name is not that of its token"};
      claim = claim_of(*token);
    };
    MethodResult result = co_await demand_secret(attempt.stream, kPoolName, true, check);
    result.user = attempt.security.with_domain(result.user);
    result.token = std::move(token);
    co_return result;
  }
};

}  // namespace

const Authenticator& token_method() {
  static const TokenMethod method;
  return method;
}

}  // namespace parley::cedar
