#include "negotiator/cedar/security/policy.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <array>

#include "negotiator/cedar/net/error.hpp"
#include "negotiator/cedar/net/text.hpp"

namespace parley::cedar {
namespace {

constexpr std::array<std::string_view, 4> kWishes{"NEVER", "OPTIONAL", "PREFERRED", "REQUIRED"};
constexpr std::array<std::string_view, 4> kMethods{"", "FS", "TOKEN", "ANONYMOUS"};
constexpr std::array<std::int64_t, 4> kMethodBits{0, 4, 2048, 128};

Wish wish_in(const Attributes& offer, std::string_view feature) {
  return to_wish(offer.text(feature)).value_or(Wish::never);
}

bool agree(Wish own, Wish theirs, std::string_view feature) {
  const auto [weaker, stronger] = std::minmax(own, theirs);
  if (weaker == Wish::never && stronger == Wish::required) {
    throw Error{fmt::format("{} is {} here, but {} for the caller", feature, name_of(own), name_of(theirs))};
  }
  return weaker != Wish::never && stronger != Wish::optional;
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

std::optional<Wish> to_wish(std::string_view word) {
  if (list_has("YES TRUE", word)) return Wish::required;
  if (list_has("NO FALSE", word)) return Wish::never;
  const auto* found = std::ranges::find(kWishes, ascii::upper(word));
  return found == kWishes.end() ? std::nullopt : std::optional{static_cast<Wish>(found - kWishes.begin())};
}

std::string_view name_of(Wish wish) {
  return kWishes.at(static_cast<std::size_t>(wish));
}

Method to_method(std::string_view name) {
  if (list_has("IDTOKENS IDTOKEN TOKENS", name)) return Method::token;
  const auto* found = std::ranges::find(kMethods, ascii::upper(name));
  return found == kMethods.end() ? Method::none : static_cast<Method>(found - kMethods.begin());
}

std::string_view name_of(Method method) {
  return kMethods.at(static_cast<std::size_t>(method));
}

std::int64_t bit_of(Method method) {
  return kMethodBits.at(static_cast<std::size_t>(method));
}

Policy Policy::raised() const {
  Policy result = *this;
  if (authentication == Wish::never && !requires_key()) result.encryption = result.integrity = Wish::never;
  result.authentication = std::max({authentication, result.encryption, result.integrity});
  return result;
}

bool Policy::is_met_by(Method method, bool has_key) const {
  if (requires_key() && !has_key) return false;
  return authentication != Wish::required || list_has(methods, name_of(method));
}

Terms settle(const Policy& own, const Attributes& offer) {
  const bool can_be_nameless = offer.has("AuthenticationNew");
  const Policy ours = can_be_nameless ? own : own.raised();
  const Wish theirs = wish_in(offer, can_be_nameless ? "AuthenticationNew" : "Authentication");
  Terms terms{.must_authenticate = std::max(ours.authentication, theirs) == Wish::required,
              .duration = shorter(own.duration, offer, "SessionDuration"),
              .lease = shorter(own.lease, offer, "SessionLease")};
  if (agree(ours.authentication, theirs, "authentication")) {
    terms.methods = common_methods(ours.methods, offer.text("AuthMethods"));
  }
  if (terms.must_authenticate && terms.methods.empty()) {
    throw Error{
        fmt::format("the caller authenticates by {}, and the configuration allows {}, but Parley has only FS "
                    "and IDTOKENS; allow IDTOKENS on both sides, "
                    "and issue the caller a token with condor_token_create",
                    printable(offer.text("AuthMethods")), ours.methods)};
  }
  const bool hides = agree(ours.encryption, wish_in(offer, "Encryption"), "encryption");
  const bool protects = agree(ours.integrity, wish_in(offer, "Integrity"), "integrity");
  terms.encrypts = hides || protects || !terms.methods.empty();
  if (terms.encrypts && !(list_has(offer.text("CryptoMethods"), "AES") && offer.has("ECDHPublicKey"))) {
    throw Error{"the caller lacks AES with ECDH, the only encryption that Parley has"};
  }
  return terms;
}

std::chrono::seconds shorter(std::chrono::seconds own, const Attributes& ad, std::string_view name) {
  const std::chrono::seconds theirs{ad.integer(name).value_or(0)};
  return theirs.count() > 0 ? std::min(own, theirs) : own;
}

}  // namespace parley::cedar
