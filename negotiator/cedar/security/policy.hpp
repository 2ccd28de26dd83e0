#pragma once

#include <chrono>
#include <cstdint>
#include <optional>
#include <string>
#include <string_view>

#include "negotiator/cedar/wire/attributes.hpp"

namespace parley::cedar {

enum class Wish : std::uint8_t { never, optional, preferred, required };

[[nodiscard]] std::optional<Wish> to_wish(std::string_view word);
[[nodiscard]] std::string_view name_of(Wish wish);

enum class Method : std::uint8_t { none, fs, token, anonymous };

/// `none` for a method that Parley lacks.
[[nodiscard]] Method to_method(std::string_view name);
/// As the wire spells it.
[[nodiscard]] std::string_view name_of(Method method);
[[nodiscard]] std::int64_t bit_of(Method method);

/// What one side wants of a connection.
struct Policy {
  Wish authentication = Wish::optional;
  Wish encryption = Wish::optional;
  Wish integrity = Wish::optional;
  std::string methods{};  ///< Best first, as the wire spells them, with those that Parley lacks.
  std::chrono::seconds duration{86400};
  std::chrono::seconds lease{3600};

  /// For a peer that cannot encrypt without authenticating.
  [[nodiscard]] Policy raised() const;
  [[nodiscard]] bool requires_key() const {
    return encryption == Wish::required || integrity == Wish::required;
  }
  [[nodiscard]] bool is_met_by(Method method, bool has_key) const;
};

/// What a server makes of an offer.
struct Terms {
  std::string methods{};  ///< Empty for no authentication.
  bool must_authenticate = false;
  bool encrypts = false;
  std::chrono::seconds duration{};
  std::chrono::seconds lease{};
};

/// Throws an Error that says where the two sides conflict.
[[nodiscard]] Terms settle(const Policy& own, const Attributes& offer);

/// `own`, unless the ad asks for less.
[[nodiscard]] std::chrono::seconds shorter(std::chrono::seconds own, const Attributes& ad,
                                           std::string_view name);

}  // namespace parley::cedar
