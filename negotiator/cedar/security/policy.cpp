#include "negotiator/cedar/security/policy.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <array>

#include "negotiator/cedar/net/error.hpp"
#include "negotiator/cedar/net/text.hpp"
#include "negotiator/process/printable.hpp"

namespace parley::cedar {
namespace {

constexpr std::array<std::string_view, 4> kRequirements{"NEVER", "OPTIONAL", "PREFERRED", "REQUIRED"};

struct MethodOnWire {
  std::string_view name;
  std::int64_t bit;
};

/// In the order of Method.
constexpr std::array<MethodOnWire, 10> kMethods{{{"", 0},
                                                 {"FS", 4},
                                                 {"FS_REMOTE", 8},
                                                 {"TOKEN", 2048},
                                                 {"PASSWORD", 512},
                                                 {"SSL", 256},
                                                 {"KERBEROS", 64},
                                                 {"MUNGE", 1024},
                                                 {"CLAIMTOBE", 2},
                                                 {"ANONYMOUS", 128}}};

SecRequirement requirement_in(const HandshakeAd& offer, std::string_view feature) {
  return to_requirement(offer.text(feature)).value_or(SecRequirement::never);
}

bool agree(SecRequirement own, SecRequirement theirs, std::string_view feature) {
  const auto [weaker, stronger] = std::minmax(own, theirs);
  if (weaker == SecRequirement::never && stronger == SecRequirement::required) {
    throw Error{fmt::format("{} is {} here, but {} for the caller", feature, name_of(own), name_of(theirs))};
  }
  return weaker != SecRequirement::never && stronger != SecRequirement::optional;
}

std::string common_methods(std::string_view own, std::string_view theirs) {
  std::string common;
  for (const std::string_view name : ascii::items(own)) {
    const Method method = to_method(name);
    const auto is_same = [&](std::string_view each) { return to_method(each) == method; };
    if (method != Method::none && std::ranges::any_of(ascii::items(theirs), is_same)) add_item(common, name);
  }
  return common;
}

}  // namespace

std::optional<SecRequirement> to_requirement(std::string_view word) {
  if (list_has("YES TRUE", word)) return SecRequirement::required;
  if (list_has("NO FALSE", word)) return SecRequirement::never;
  const auto* found = std::ranges::find(kRequirements, ascii::upper(word));
  return found == kRequirements.end()
             ? std::nullopt
             : std::optional{static_cast<SecRequirement>(found - kRequirements.begin())};
}

std::string_view name_of(SecRequirement requirement) {
  return kRequirements.at(static_cast<std::size_t>(requirement));
}

Method to_method(std::string_view name) {
  if (list_has("IDTOKENS IDTOKEN TOKENS", name)) return Method::token;
  const auto* found = std::ranges::find(kMethods, ascii::upper(name), &MethodOnWire::name);
  return found == kMethods.end() ? Method::none : static_cast<Method>(found - kMethods.begin());
}

bool is_method_name(std::string_view name) {
  return to_method(name) != Method::none || list_has("SCITOKENS SCITOKEN GSI NTSSPI", name);
}

std::string_view name_of(Method method) {
  return kMethods.at(static_cast<std::size_t>(method)).name;
}

std::string_view name_for_people(std::string_view name) {
  return to_method(name) == Method::token ? "IDTOKENS" : name;
}

std::int64_t bit_of(Method method) {
  return kMethods.at(static_cast<std::size_t>(method)).bit;
}

SecurityPolicy SecurityPolicy::with_implied_authentication() const {
  SecurityPolicy result = *this;
  if (authentication == SecRequirement::never && !requires_key())
    result.encryption = result.integrity = SecRequirement::never;
  result.authentication = std::max({authentication, result.encryption, result.integrity});
  return result;
}

bool SecurityPolicy::is_met_by(Method method, bool has_key) const {
  if (requires_key() && !has_key) return false;
  return authentication != SecRequirement::required || list_has(methods, name_of(method));
}

NegotiatedPolicy reconcile(const SecurityPolicy& own, const HandshakeAd& offer) {
  const bool allows_unauthenticated = offer.has("AuthenticationNew");
  const SecurityPolicy ours = allows_unauthenticated ? own : own.with_implied_authentication();
  const SecRequirement theirs =
      requirement_in(offer, allows_unauthenticated ? "AuthenticationNew" : "Authentication");
  NegotiatedPolicy negotiated{
      .must_authenticate = std::max(ours.authentication, theirs) == SecRequirement::required,
      .duration = capped_by(own.duration, offer, "SessionDuration"),
      .lease = capped_by(own.lease, offer, "SessionLease")};
  if (agree(ours.authentication, theirs, "authentication")) {
    negotiated.methods = common_methods(ours.methods, offer.text("AuthMethods"));
  }
  if (negotiated.must_authenticate && negotiated.methods.empty()) {
    throw Error{fmt::format(
        "the caller authenticates by {}, and parleyd by {}; allow on both sides a method other "
        "than SCITOKENS, such as IDTOKENS with a token from condor_token_create",
        printable_excerpt(offer.text("AuthMethods")), ours.methods.empty() ? "nothing" : ours.methods)};
  }
  const bool hides = agree(ours.encryption, requirement_in(offer, "Encryption"), "encryption");
  const bool protects = agree(ours.integrity, requirement_in(offer, "Integrity"), "integrity");
  negotiated.encrypts = hides || protects || !negotiated.methods.empty();
  if (negotiated.encrypts && !(list_has(offer.text("CryptoMethods"), "AES") && offer.has("ECDHPublicKey"))) {
    throw Error{"the caller lacks AES with ECDH, the only encryption that Parley has"};
  }
  return negotiated;
}

std::chrono::seconds capped_by(std::chrono::seconds own, const HandshakeAd& ad, std::string_view name) {
  const std::chrono::seconds theirs{ad.integer(name).value_or(0)};
  return theirs.count() > 0 ? std::min(own, theirs) : own;
}

}  // namespace parley::cedar
