#pragma once

#include <chrono>
#include <cstdint>
#include <optional>
#include <string>
#include <string_view>

#include "negotiator/cedar/wire/handshake_ad.hpp"

namespace parley::cedar {

/// The value of a knob such as SEC_DEFAULT_ENCRYPTION, from the weakest to the strongest.
enum class SecRequirement : std::uint8_t { never, optional, preferred, required };

[[nodiscard]] std::optional<SecRequirement> to_requirement(std::string_view word);
[[nodiscard]] std::string_view name_of(SecRequirement requirement);

enum class Method : std::uint8_t {
  none,
  fs,
  fs_remote,
  token,
  password,
  ssl,
  kerberos,
  munge,
  claimtobe,
  anonymous
};

/// `none` for a method that Parley lacks.
[[nodiscard]] Method to_method(std::string_view name);
/// Whether HTCondor has or had a method of this name.
[[nodiscard]] bool is_method_name(std::string_view name);
/// The method's name as the wire spells it.
[[nodiscard]] std::string_view name_of(Method method);
/// The name that HTCondor's manual has for a method, which need not be one that Parley has.
[[nodiscard]] std::string_view name_for_people(std::string_view name);
/// The method's bit in the masks that client and server exchange.
[[nodiscard]] std::int64_t bit_of(Method method);

/// What one side wants of a connection.
struct SecurityPolicy {
  SecRequirement authentication = SecRequirement::optional;
  SecRequirement encryption = SecRequirement::optional;
  SecRequirement integrity = SecRequirement::optional;
  /// The authentication methods in order of preference, including those that Parley lacks.
  std::string methods{};
  std::chrono::seconds duration{86400};
  std::chrono::seconds lease{3600};

  /// Older peers get their key by authenticating. For them, authentication is raised to the level of
  /// encryption and integrity; or, if it is NEVER and neither is required, those two become NEVER too.
  [[nodiscard]] SecurityPolicy with_implied_authentication() const;
  [[nodiscard]] bool requires_key() const {
    return encryption == SecRequirement::required || integrity == SecRequirement::required;
  }
  [[nodiscard]] bool is_met_by(Method method, bool has_key) const;
};

/// What a server decides for a new session, from its own policy and the client's offer.
struct NegotiatedPolicy {
  std::string methods{};  ///< Empty for no authentication.
  bool must_authenticate = false;
  bool encrypts = false;
  std::chrono::seconds duration{};
  std::chrono::seconds lease{};
};

/// Throws an Error that says where the two sides conflict.
[[nodiscard]] NegotiatedPolicy reconcile(const SecurityPolicy& own, const HandshakeAd& offer);

/// The smaller of `own` and the ad's attribute `name`. A missing or non-positive attribute is ignored.
[[nodiscard]] std::chrono::seconds capped_by(std::chrono::seconds own, const HandshakeAd& ad,
                                             std::string_view name);

}  // namespace parley::cedar
