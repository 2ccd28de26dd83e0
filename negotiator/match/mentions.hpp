#pragma once

#include <cstdint>
#include <optional>
#include <vector>

#include "classad/expr.hpp"

namespace parley::match {

/// Where a name is sought, seen from the ad that holds the expression.
enum class Where : std::uint8_t { own, other, own_then_other, anywhere };

struct Mention {
  classad::Name name;
  Where where = Where::anywhere;
};

/// The ways in which an expression can depend on more than the values of the names that it mentions.
struct Traits {
  bool uses_random = false;
  bool usage = false;               ///< It reads a submitter's or group's usage, which every match changes.
  bool computed_names = false;      ///< It looks up names that only evaluation reveals.
  bool uses_nested_scopes = false;  ///< Parts of it are evaluated in other ads than the one that holds it.
  bool whole_ad = false;            ///< It takes MY or TARGET itself as a value.

  Traits& operator|=(const Traits& other);
  [[nodiscard]] bool any() const {
    return uses_random || usage || computed_names || uses_nested_scopes || whole_ad;
  }
};

struct Mentions {
  std::vector<Mention> names;
  Traits traits;
};

/// What the text of an expression refers to, without following any definition.
[[nodiscard]] Mentions mentions_of(const classad::Expr& expr);

/// The name and its scope, if the expression is just `name`, `MY.name` or `TARGET.name`.
[[nodiscard]] std::optional<Mention> as_plain_reference(const classad::Expr& expr);

/// Whether the function reads only its arguments and returns no part of them. The items of a list that is
/// passed to it can then be treated as ordinary operands.
[[nodiscard]] bool consumes_arguments(const classad::Call& call);

}  // namespace parley::match
