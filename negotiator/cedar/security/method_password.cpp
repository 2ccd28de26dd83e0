// PASSWORD: each side proves that it has the pool's password.
#include <fmt/core.h>

#include "negotiator/cedar/security/secret_files.hpp"
#include "negotiator/cedar/security/shared_secret.hpp"
#include "negotiator/process/printable.hpp"

namespace parley::cedar {
namespace {

/// Both sides have the same name.
std::string pool_name_towards(const Attempt& attempt) {
  return expects_former_pool_name(attempt.peer) ? std::string{kFormerPoolName} + attempt.security.uid_domain
                                                : std::string{kPoolName};
}

/// Throws Error if the password has gone since lack() saw it.
SecretClaim password_claim(const Security& security, std::string name) {
  const std::string password = read_key(security.methods.password_file, true);
  if (password.empty()) throw Error{"the pool's password cannot be read"};
  return {.name = std::move(name),
          .key = hmac_sha1(proof_seed(), password + password),
          .secret = fmt::format("the pool's password (ours is in {})",
                                printable(security.methods.password_file.native()))};
}

class PasswordMethod final : public Authenticator {
 public:
  [[nodiscard]] std::optional<Lack> lack(const Security& security, Side /*side*/) const override {
    const std::filesystem::path& file = security.methods.password_file;
    if (!read_key(file, true).empty()) return std::nullopt;
    return Lack{"SEC_PASSWORD_FILE", fmt::format("no password can be read from {}", printable(file.native())),
                "copy that file from the collector's host, with mode 600", !is_forbidden(file)};
  }

  Task<MethodResult> as_client(const Attempt& attempt) const override {
    const SecretClaim claim = password_claim(attempt.security, pool_name_towards(attempt));
    co_return co_await prove_secret(attempt.stream, claim);
  }

  Task<MethodResult> as_server(const Attempt& attempt) const override {
    const std::string own_name = pool_name_towards(attempt);
    const ClaimCheck check = [&](SecretClaim& claim) {
      const bool is_proper = expects_former_pool_name(attempt.peer) ? claim.name.starts_with(kFormerPoolName)
                                                                    : claim.name == own_name;
      if (!is_proper) throw Error{fmt::format("the caller calls itself '{}'", printable_excerpt(claim.name))};
      claim = password_claim(attempt.security, claim.name);
    };
    MethodResult result = co_await demand_secret(attempt.stream, own_name, false, check);
    result.user = own_name;
    co_return result;
  }
};

}  // namespace

const Authenticator& password_method() {
  static const PasswordMethod method;
  return method;
}

}  // namespace parley::cedar
