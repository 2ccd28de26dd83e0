#pragma once

#include <cstdint>

#include "classad/expr.hpp"
#include "classad/value.hpp"

// What the operators do to values.
namespace parley::classad {

/// The value as logic sees it: a boolean, undefined or error.
[[nodiscard]] constexpr Value truth_of(Value value) {
  if (value.is(Type::boolean) || value.is(Type::undefined)) return value;
  return value.is(Type::integer) || value.is(Type::real) ? Value::boolean(value.holds()) : Value::error();
}

[[nodiscard]] constexpr bool is_ordering(Op op) {
  return op >= Op::less && op <= Op::not_equal;
}

/// Requires is_ordering(op).
template <typename T>
[[nodiscard]] constexpr bool stands_in_order(Op op, const T& left, const T& right) {
  switch (op) {
    case Op::less:
      return left < right;
    case Op::less_equal:
      return left <= right;
    case Op::greater:
      return left > right;
    case Op::greater_equal:
      return left >= right;
    case Op::equal:
      return left == right;
    default:
      return left != right;
  }
}

/// Truncates. Out of range gives the nearest integer, and NaN gives 0.
[[nodiscard]] std::int64_t to_integer(double number);

/// An operator with one operand.
[[nodiscard]] Value apply(Op op, Value operand);
/// Arithmetic, bits and comparisons: the operators that always evaluate both operands, subscripts aside.
[[nodiscard]] Value apply(Op op, Value left, Value right);

}  // namespace parley::classad
