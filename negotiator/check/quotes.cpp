#include <fmt/core.h>

#include <algorithm>

#include "classad/expr.hpp"
#include "config/knobs.hpp"
#include "negotiator/check/parts.hpp"

namespace parley::check {
namespace {

using classad::Op;
using config::KnobType;

/// The operands that must give a number or a truth value, if the operation must.
std::span<const classad::Expr* const> deciding_operands(const classad::Operation& operation) {
  constexpr Op kOps[] = {Op::parentheses, Op::logical_not, Op::logical_and, Op::logical_or, Op::negate,
                         Op::add,         Op::subtract,    Op::multiply,    Op::divide};
  if (operation.op == Op::conditional) return operation.operands.first(1);
  return std::ranges::count(kOps, operation.op) > 0 ? operation.operands : operation.operands.first(0);
}

/// The first quoted text that stands where a number or a truth value is needed.
std::optional<std::string> quoted_part(const classad::Expr& root) {
  for (std::vector<const classad::Expr*> pending{&root}; !pending.empty();) {
    const classad::Expr& node = *pending.back();
    pending.pop_back();
    const auto* literal = node.as<classad::Literal>();
    if (literal != nullptr && literal->value.is(classad::Type::string))
      return fmt::format("\"{:.200}\" is a string", literal->value.as_string());
    const auto* reference = node.as<classad::Reference>();
    if (reference != nullptr && reference->name.spelling().find_first_of(" <>=(") != std::string_view::npos)
      return fmt::format("'{:.200}' is the name of an attribute", reference->name.spelling());
    if (const auto* operation = node.as<classad::Operation>()) {
      const auto operands = deciding_operands(*operation);
      pending.insert(pending.end(), operands.rbegin(), operands.rend());
    }
  }
  return std::nullopt;
}

void check_quoted_expression(Inspection& inspection, const std::string& name) try {
  classad::ExprPool pool;
  const classad::Expr* expression = inspection.original().expression(name, pool);
  const auto part = expression != nullptr ? quoted_part(*expression) : std::nullopt;
  if (!part) return;
  std::string message = fmt::format("in {}, {}, so it is never true or a number", name, *part);
  if (expression->as<classad::Operation>() == nullptr) {
    inspection.warn_instead(name, std::move(message), std::string{kDropQuotes});
  } else {
    inspection.warn(
        name, std::move(message),
        "if it is a value, compare it with an attribute; if it is an expression, drop the quotes");
  }
} catch (const InputError&) {
  return;  // check_types() reports it.
}

bool holds_names_or_path(const config::Knob& knob) {
  // LOCAL_CONFIG_FILE may be a command, with quoted arguments.
  if (knob.type == KnobType::list) return knob.name != "LOCAL_CONFIG_FILE";
  return knob.type == KnobType::text && (knob.name.ends_with("FILE") || knob.name.ends_with("_LOG"));
}

}  // namespace

bool has_quoted_item(const config::Configuration& knobs, std::string_view knob) try {
  return std::ranges::any_of(knobs.list(knob), [](const std::string& item) {
    return item.starts_with('"') || item.starts_with('\'');
  });
} catch (const InputError&) {
  return false;
}

void check_quotes(Inspection& inspection, const NameSet& meant_as_knobs) {
  for (const std::string& name : meant_as_knobs) {
    const config::Knob* knob = config::find_knob(name);
    if (knob == nullptr || !knob->why_ignored.empty()) continue;
    if (knob->type == KnobType::expression) {
      check_quoted_expression(inspection, name);
    } else if (holds_names_or_path(*knob) && has_quoted_item(inspection.original(), name)) {
      inspection.warn_instead(name, fmt::format("the quotes in {} are read as part of a name", name),
                              std::string{kDropQuotes});
    }
  }
}

}  // namespace parley::check
