#pragma once

#include <cstdint>
#include <optional>
#include <span>
#include <string_view>

namespace parley::classad {

class Ad;
struct Expr;

/// An ad as evaluation meets it.
struct Scope {
  const Ad* ad = nullptr;
  const Scope* parent = nullptr;  ///< The enclosing ad.
  const Scope* target = nullptr;  ///< Where a bare name is sought last. Nested ads have none.
};

/// A list's items are evaluated on use, in the scope where the list was written.
struct List {
  std::span<const Expr* const> items{};
  const Scope* scope = nullptr;
};

enum class Type : std::uint8_t {
  undefined,
  error,
  boolean,
  integer,
  real,
  string,
  abstime,
  reltime,
  list,
  ad
};

/// The result of an expression. Strings, lists and ads are borrowed.
class Value {
 public:
  constexpr Value() = default;

  static constexpr Value undefined() { return {}; }
  static constexpr Value error() { return {Type::error, {.integer = 0}}; }
  static constexpr Value boolean(bool truth) { return {Type::boolean, {.integer = truth ? 1 : 0}}; }
  static constexpr Value integer(std::int64_t number) { return {Type::integer, {.integer = number}}; }
  static constexpr Value real(double number) { return {Type::real, {.real = number}}; }
  static constexpr Value reltime(double seconds) { return {Type::reltime, {.real = seconds}}; }
  static constexpr Value list(const List& list) { return {Type::list, {.list = &list}}; }
  static constexpr Value ad(const Scope& scope) { return {Type::ad, {.scope = &scope}}; }
  static constexpr Value string(std::string_view text) {
    return {Type::string, {.text = text.data()}, static_cast<std::int32_t>(text.size())};
  }
  static constexpr Value abstime(std::int64_t epoch, std::int32_t zone_offset) {
    return {Type::abstime, {.integer = epoch}, zone_offset};
  }

  [[nodiscard]] constexpr Type type() const { return type_; }
  [[nodiscard]] constexpr bool is(Type type) const { return type_ == type; }

  // Each of these requires its type.
  [[nodiscard]] constexpr bool as_boolean() const { return payload_.integer != 0; }
  /// Also a boolean's 0 or 1, and an absolute time's epoch.
  [[nodiscard]] constexpr std::int64_t as_integer() const { return payload_.integer; }
  /// Also a relative time's seconds.
  [[nodiscard]] constexpr double as_real() const { return payload_.real; }
  [[nodiscard]] constexpr std::int32_t zone_offset() const { return extra_; }
  [[nodiscard]] constexpr const List& as_list() const { return *payload_.list; }
  [[nodiscard]] constexpr const Scope& as_ad() const { return *payload_.scope; }
  [[nodiscard]] constexpr std::string_view as_string() const {
    return {payload_.text, static_cast<std::size_t>(extra_)};
  }

  /// Integers, reals, and booleans as 0 and 1.
  [[nodiscard]] constexpr std::optional<double> number() const {
    if (is(Type::real)) return payload_.real;
    if (is(Type::integer) || is(Type::boolean)) return static_cast<double>(payload_.integer);
    return std::nullopt;
  }
  [[nodiscard]] constexpr std::optional<std::string_view> text() const {
    return is(Type::string) ? std::optional{as_string()} : std::nullopt;
  }
  /// True, or a number other than zero: what satisfies a requirement.
  [[nodiscard]] constexpr bool holds() const { return number().value_or(0) != 0; }

 private:
  union Payload {
    std::int64_t integer;
    double real;
    const char* text;
    const List* list;
    const Scope* scope;
  };

  constexpr Value(Type type, Payload payload, std::int32_t extra = 0)
      : payload_{payload}, extra_{extra}, type_{type} {}

  Payload payload_{.integer = 0};
  std::int32_t extra_ = 0;
  Type type_ = Type::undefined;
};

}  // namespace parley::classad
