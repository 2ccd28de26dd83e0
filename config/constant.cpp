#include "config/constant.hpp"

#include <cmath>
#include <ctime>

#include "classad/ascii.hpp"
#include "classad/evaluator.hpp"
#include "classad/expr_pool.hpp"
#include "classad/print.hpp"

namespace parley::config {
namespace {

Constant constant_of(const classad::Value& value) {
  Constant constant{.is_string = value.is(classad::Type::string), .real = value.number()};
  constant.text = constant.is_string ? std::string{value.as_string()} : classad::to_condor_string(value);
  if (value.is(classad::Type::real)) {
    if (std::abs(value.as_real()) < 0x1p63) constant.integer = static_cast<std::int64_t>(value.as_real());
  } else if (constant.real) {
    constant.integer = value.as_integer();
  }
  return constant;
}

}  // namespace

Constant evaluate_constant(std::string_view text, Budget& budget) {
  // C's forms of a number, such as 010 and 5., are accepted here, though not in an expression.
  const std::string_view trimmed = ascii::trim(text);
  if (const auto number = plain_number<std::int64_t>(trimmed))
    return constant_of(classad::Value::integer(*number));
  if (const auto number = plain_number<double>(trimmed)) return constant_of(classad::Value::real(*number));

  budget.spend(Budget::kPerEvaluation + text.size() * Budget::kPerByteParsed);
  classad::ExprPool pool;
  const classad::Expr* expr = nullptr;
  try {
    expr = &pool.parse(text, classad::Syntax::old_strings);
  } catch (const InputError&) {
    return {};
  }
  classad::Evaluator evaluator{{.now = std::time(nullptr)}};
  const classad::Ad empty;
  Constant constant = constant_of(evaluator.evaluate(*expr, empty));
  budget.spend(evaluator.steps() * Budget::kPerStep);
  return constant;
}

std::optional<bool> truth_word(std::string_view text) {
  if (ascii::iequals(text, "true") || ascii::iequals(text, "yes")) return true;
  if (ascii::iequals(text, "false") || ascii::iequals(text, "no")) return false;
  return std::nullopt;
}

}  // namespace parley::config
