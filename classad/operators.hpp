#pragma once

#include <cstddef>
#include <string_view>

#include "classad/expr.hpp"

// How operators are written, for the parser and the printer alike.
namespace parley::classad {

struct Notation {
  std::string_view symbol;
  int binding;  ///< The higher, the tighter.
  std::size_t operands;
  bool groups_right = false;
};

inline constexpr int kTightest = 13;

[[nodiscard]] constexpr Notation notation_of(Op op) {
  switch (op) {
      // clang-format off
    case Op::parentheses:          return {"(", kTightest, 1};
    case Op::subscript:            return {"[", kTightest, 2};
    case Op::elvis:                return {"?:", 12, 2, true};
    case Op::negate:               return {"-", 11, 1, true};
    case Op::plus:                 return {"+", 11, 1, true};
    case Op::logical_not:          return {"!", 11, 1, true};
    case Op::bit_not:              return {"~", 11, 1, true};
    case Op::multiply:             return {"*", 10, 2};
    case Op::divide:               return {"/", 10, 2};
    case Op::modulo:               return {"%", 10, 2};
    case Op::add:                  return {"+", 9, 2};
    case Op::subtract:             return {"-", 9, 2};
    case Op::shift_left:           return {"<<", 8, 2};
    case Op::shift_right:          return {">>", 8, 2};
    case Op::shift_right_unsigned: return {">>>", 8, 2};
    case Op::less:                 return {"<", 7, 2};
    case Op::less_equal:           return {"<=", 7, 2};
    case Op::greater:              return {">", 7, 2};
    case Op::greater_equal:        return {">=", 7, 2};
    case Op::equal:                return {"==", 6, 2};
    case Op::not_equal:            return {"!=", 6, 2};
    case Op::is:                   return {"=?=", 6, 2};
    case Op::isnt:                 return {"=!=", 6, 2};
    case Op::bit_and:              return {"&", 5, 2};
    case Op::bit_xor:              return {"^", 4, 2};
    case Op::bit_or:               return {"|", 3, 2};
    case Op::logical_and:          return {"&&", 2, 2};
    case Op::logical_or:           return {"||", 1, 2};
    case Op::loose_elvis:          return {"? :", 0, 2, true};
    case Op::conditional:          return {"?", 0, 3, true};
      // clang-format on
  }
  return {};
}

}  // namespace parley::classad
