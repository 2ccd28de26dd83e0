#include "classad/apply.hpp"

#include <cmath>
#include <limits>

#include "classad/ascii.hpp"

namespace parley::classad {
namespace {

constexpr std::int64_t kMin = std::numeric_limits<std::int64_t>::min();
constexpr std::int64_t kMax = std::numeric_limits<std::int64_t>::max();

bool is_whole(Value value) {
  return value.is(Type::integer) || value.is(Type::boolean);
}

// Unsigned arithmetic wraps where signed would be undefined.
std::uint64_t bits_of(std::int64_t number) {
  return static_cast<std::uint64_t>(number);
}

Value wrapped(std::uint64_t bits) {
  return Value::integer(static_cast<std::int64_t>(bits));
}

Value integer_arithmetic(Op op, std::int64_t left, std::int64_t right) {
  if (op == Op::add) return wrapped(bits_of(left) + bits_of(right));
  if (op == Op::subtract) return wrapped(bits_of(left) - bits_of(right));
  if (op == Op::multiply) return wrapped(bits_of(left) * bits_of(right));
  if (right == 0) return Value::error();
  if (left == kMin && right == -1) return Value::integer(op == Op::divide ? kMax : 0);
  return Value::integer(op == Op::divide ? left / right : left % right);
}

Value real_arithmetic(Op op, double left, double right) {
  if (op == Op::modulo) return Value::error();
  const double result = op == Op::add        ? left + right
                        : op == Op::subtract ? left - right
                        : op == Op::multiply ? left * right
                                             : left / right;
  // HTCondor lets negative infinity and NaN through.
  return result == std::numeric_limits<double>::infinity() ? Value::error() : Value::real(result);
}

Value shifted_time(Op op, Value time, Value span) {
  const Value epoch = integer_arithmetic(op, time.as_integer(), to_integer(span.as_real()));
  return Value::abstime(epoch.as_integer(), time.zone_offset());
}

Value time_arithmetic(Op op, Value left, Value right) {
  const auto are = [&](Type first, Type second) { return left.is(first) && right.is(second); };
  if (left.is(Type::boolean) || right.is(Type::boolean)) return Value::error();
  if (op == Op::add || op == Op::subtract) {
    if (are(Type::abstime, Type::reltime)) return shifted_time(op, left, right);
    if (are(Type::reltime, Type::reltime))
      return Value::reltime(left.as_real() + (op == Op::add ? right.as_real() : -right.as_real()));
  }
  if (op == Op::add && are(Type::reltime, Type::abstime)) return shifted_time(op, right, left);
  if (op == Op::subtract && are(Type::abstime, Type::abstime))
    return Value::reltime(*integer_arithmetic(op, left.as_integer(), right.as_integer()).number());
  if (left.is(Type::reltime) && right.number()) {
    if (op == Op::multiply) return Value::reltime(left.as_real() * *right.number());
    if (op == Op::divide) return Value::reltime(left.as_real() / *right.number());
  }
  if (op == Op::multiply && left.number() && right.is(Type::reltime))
    return Value::reltime(*left.number() * right.as_real());
  return Value::error();
}

Value arithmetic(Op op, Value left, Value right) {
  if (is_whole(left) && is_whole(right)) return integer_arithmetic(op, left.as_integer(), right.as_integer());
  if (left.number() && right.number()) return real_arithmetic(op, *left.number(), *right.number());
  return time_arithmetic(op, left, right);
}

Value bitwise(Op op, Value left, Value right) {
  if (!left.is(Type::integer) || !right.is(Type::integer)) return Value::error();
  const std::uint64_t first = bits_of(left.as_integer());
  const std::uint64_t second = bits_of(right.as_integer());
  const std::uint64_t count = second % 64;
  switch (op) {
    case Op::shift_left:
      return wrapped(first << count);
    case Op::shift_right:
      return Value::integer(left.as_integer() >> count);
    case Op::shift_right_unsigned:
      return wrapped(first >> count);
    case Op::bit_and:
      return wrapped(first & second);
    case Op::bit_xor:
      return wrapped(first ^ second);
    case Op::bit_or:
      return wrapped(first | second);
    default:
      return Value::error();
  }
}

bool strings_stand_in_order(Op op, std::string_view left, std::string_view right) {
  if (op == Op::equal || op == Op::not_equal) return ascii::iequals(left, right) == (op == Op::equal);
  const auto order = ascii::icompare(left, right);
  return stands_in_order(op, std::is_lt(order) ? -1 : static_cast<int>(std::is_gt(order)), 0);
}

Value ordering(Op op, Value left, Value right) {
  const auto both = [&](Type type) { return left.is(type) && right.is(type); };
  if (both(Type::string))
    return Value::boolean(strings_stand_in_order(op, left.as_string(), right.as_string()));
  if ((is_whole(left) && is_whole(right)) || both(Type::abstime))
    return Value::boolean(stands_in_order(op, left.as_integer(), right.as_integer()));
  if (left.number() && right.number())
    return Value::boolean(stands_in_order(op, *left.number(), *right.number()));
  if (both(Type::reltime)) return Value::boolean(stands_in_order(op, left.as_real(), right.as_real()));
  return Value::error();
}

Value identity(bool wanted, Value left, Value right) {
  if (left.type() != right.type()) return Value::boolean(!wanted);
  switch (left.type()) {
    case Type::undefined:
    case Type::error:
      return Value::boolean(wanted);
    case Type::boolean:
    case Type::integer:
    case Type::abstime:
      return Value::boolean(
          (left.as_integer() == right.as_integer() && left.zone_offset() == right.zone_offset()) == wanted);
    case Type::real:
    case Type::reltime:
      return Value::boolean((left.as_real() == right.as_real()) == wanted);
    case Type::string:
      return Value::boolean((left.as_string() == right.as_string()) == wanted);
    default:
      return Value::error();
  }
}

}  // namespace

std::int64_t to_integer(double number) {
  if (std::isnan(number)) return 0;
  if (number >= 0x1p63) return kMax;
  return number <= -0x1p63 ? kMin : static_cast<std::int64_t>(number);
}

Value apply(Op op, Value operand) {
  if (op == Op::parentheses || operand.is(Type::undefined)) return operand;
  if (op == Op::logical_not) {
    const Value truth = truth_of(operand);
    return truth.is(Type::boolean) ? Value::boolean(!truth.as_boolean()) : truth;
  }
  if (op == Op::bit_not)
    return operand.is(Type::integer) ? Value::integer(~operand.as_integer()) : Value::error();
  switch (operand.type()) {
    case Type::integer:
      return op == Op::plus ? operand : wrapped(-bits_of(operand.as_integer()));
    case Type::real:
      return op == Op::plus ? operand : Value::real(-operand.as_real());
    case Type::reltime:
      return op == Op::plus ? operand : Value::reltime(-operand.as_real());
    default:
      return Value::error();
  }
}

Value apply(Op op, Value left, Value right) {
  if (op == Op::is || op == Op::isnt) return identity(op == Op::is, left, right);
  if (left.is(Type::error) || right.is(Type::error)) return Value::error();
  if (left.is(Type::undefined) || right.is(Type::undefined)) return Value::undefined();
  if (is_ordering(op)) return ordering(op, left, right);
  return op >= Op::multiply && op <= Op::subtract ? arithmetic(op, left, right) : bitwise(op, left, right);
}

}  // namespace parley::classad
