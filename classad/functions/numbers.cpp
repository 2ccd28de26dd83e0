// Conversions and arithmetic.
#include <cmath>

#include "classad/apply.hpp"
#include "classad/functions/arguments.hpp"

namespace parley::classad {
namespace {

Value to_int(Arguments& arguments) {
  const Value value = arguments[0];
  if (value.is(Type::integer)) return value;
  const auto number = arguments.to_real(value);
  return number ? Value::integer(to_integer(*number)) : unsuited(value);
}

Value to_real(Arguments& arguments) {
  const Value value = arguments[0];
  const auto number = arguments.to_real(value);
  return number ? Value::real(*number) : unsuited(value);
}

Value to_bool(Arguments& arguments) {
  const Value value = arguments[0];
  if (value.is(Type::reltime)) return Value::boolean(value.as_real() != 0);
  if (!value.is(Type::string)) return truth_of(value);
  if (ascii::iequals(value.as_string(), "true")) return Value::boolean(true);
  return ascii::iequals(value.as_string(), "false") ? Value::boolean(false) : Value::undefined();
}

enum class Rounding : std::uint8_t { down, up, to_even };

template <Rounding kRounding>
Value rounded(Arguments& arguments) {
  const Value value = arguments[0];
  if (value.is(Type::integer)) return value;
  const auto number = arguments.to_real(value);
  if (!number) return Value::error();
  if (kRounding == Rounding::to_even) return Value::integer(to_integer(std::nearbyint(*number)));
  return Value::integer(to_integer(kRounding == Rounding::up ? std::ceil(*number) : std::floor(*number)));
}

Value power(Arguments& arguments) {
  const Value base = arguments[0];
  const Value exponent = arguments[1];
  const auto x = arguments.to_real(base);
  const auto y = arguments.to_real(exponent);
  if (!x || !y) return Value::error();
  const double result = std::pow(*x, *y);
  return all_are(Type::integer, base, exponent) && *y >= 0 ? Value::integer(to_integer(result))
                                                           : Value::real(result);
}

Value next_multiple(std::int64_t number, std::int64_t step) {
  if (step == -1) return Value::integer(number);
  const std::int64_t rest = number % step;
  const bool falls_short = rest != 0 && (rest > 0) == (step > 0);
  return apply(Op::add, Value::integer(number - rest), Value::integer(falls_short ? step : 0));
}

Value quantize(Arguments& arguments) {
  constexpr double kNoStep = 1e-8;
  const Value value = arguments[0];
  Value step = arguments[1];
  const auto number = arguments.to_real(value);
  if (!number) return Value::error();
  if (step.is(Type::list)) {
    const auto items = step.as_list().items;
    step = Value::integer(0);
    for (const Expr* item : items) {
      step = arguments.item(item);
      const auto size = arguments.to_real(step);
      if (!size) return Value::error();
      if (*size >= *number) return step;
    }
  }
  const auto size = arguments.to_real(step);
  if (!size) return Value::error();
  if (std::abs(*size) <= kNoStep) return value;
  if (all_are(Type::integer, value, step)) return next_multiple(value.as_integer(), step.as_integer());
  return Value::real(std::ceil(*number / *size) * *size);
}

Value random_below(Arguments& arguments) {
  const Value bound = arguments.value_or(0, Value::real(1));
  const std::uint64_t bits = arguments.evaluation().random_bits();
  if (bound.is(Type::integer) && bound.as_integer() > 0)
    return Value::integer(static_cast<std::int64_t>(bits >> 1) % bound.as_integer());
  if (bound.is(Type::real) && bound.as_real() > 0)
    return Value::real(static_cast<double>(bits >> 11) * 0x1p-53 * bound.as_real());
  return Value::error();
}

constexpr Function kNumberFunctions[] = {
    {"int", 1, 1, to_int},
    {"real", 1, 1, to_real},
    {"bool", 1, 1, to_bool},
    {"floor", 1, 1, rounded<Rounding::down>},
    {"ceil", 1, 1, rounded<Rounding::up>},
    {"ceiling", 1, 1, rounded<Rounding::up>},
    {"round", 1, 1, rounded<Rounding::to_even>},
    {"pow", 2, 2, power},
    {"quantize", 2, 2, quantize},
    {"random", 0, 1, random_below, Reads::chance},
};

}  // namespace

std::span<const Function> number_functions() {
  return kNumberFunctions;
}

}  // namespace parley::classad
