// Functions that test types, choose what to evaluate, or look at an expression's source.
#include <set>
#include <vector>

#include "classad/apply.hpp"
#include "classad/functions/arguments.hpp"
#include "classad/functions/search.hpp"
#include "classad/pattern.hpp"
#include "classad/print.hpp"
#include "classad/walk.hpp"

namespace parley::classad {
namespace {

template <Type kType>
Value has_type(Arguments& arguments) {
  return Value::boolean(arguments[0].is(kType));
}

Value if_then_else(Arguments& arguments) {
  const Value condition = truth_of(arguments[0]);
  return condition.is(Type::boolean) ? arguments[condition.as_boolean() ? 1 : 2] : condition;
}

Value debug(Arguments& arguments) {
  return arguments[0];
}

Value eval(Arguments& arguments) {
  const auto text = arguments.to_text(arguments.program(0)).text();
  return text ? arguments.evaluation().evaluate_text(*text, arguments.scope()) : Value::error();
}

Value unparse(Arguments& arguments) {
  const auto* reference = arguments.expression(0).as<Reference>();
  if (reference == nullptr) return Value::error();
  const bool bare = reference->base == nullptr && !reference->absolute;
  const Expr* definition = bare ? arguments.scope().ad->find(reference->name) : nullptr;
  if (definition == nullptr) return Value::string("");
  if (!arguments.evaluation().charge_tree(*definition)) return Value::error();
  return arguments.keep(to_condor_string(*definition));
}

using Names = std::set<std::string_view, ascii::ILess>;

/// The names that the definition needs, directly or through other attributes, and that its ad lacks.
Names missing_names(Evaluation& evaluation, const Expr& definition, const Scope& scope) {
  Names missing;
  std::set<const Expr*> seen{&definition};
  std::vector<const Expr*> pending{&definition};
  const auto visit = [&](const Expr& node) {
    const auto* reference = node.as<Reference>();
    if (reference == nullptr) return Walk::descend;
    const auto* base = reference->base != nullptr ? reference->base->as<Reference>() : nullptr;
    if (reference->base != nullptr &&
        (base == nullptr || base->base != nullptr || keyword_of(base->name) == Keyword::none))
      return Walk::descend;
    const Scope* holder = base != nullptr ? evaluation.binding_of(base->name, scope, false).scope : &scope;
    const Binding binding =
        holder != nullptr ? evaluation.binding_of(reference->name, *holder, false) : Binding{};
    if (binding.scope == nullptr) missing.insert(reference->name.spelling());
    if (binding.definition != nullptr && holder == &scope && seen.insert(binding.definition).second)
      pending.push_back(binding.definition);
    return Walk::skip;
  };
  while (!pending.empty() && evaluation.charge_tree(*pending.back())) {
    const Expr& next = *pending.back();
    pending.pop_back();
    walk(next, visit);
  }
  return missing;
}

Value unresolved(Arguments& arguments) {
  const auto* reference = arguments.expression(0).as<Reference>();
  if (reference == nullptr) return Value::error();
  Evaluation& evaluation = arguments.evaluation();
  const auto [definition, scope] = evaluation.locate(*reference, arguments.scope());
  if (definition == nullptr) return Value::undefined();
  const Names names = missing_names(evaluation, *definition, *scope);
  if (arguments.size() == 1) {
    TextBuilder list{evaluation};
    for (const std::string_view name : names) {
      if (!list.text().empty()) list.add(',');
      list.add(name);
    }
    return list.value();
  }
  const auto text = arguments.program(1).text();
  const Pattern* pattern = text ? evaluation.pattern(*text, "i") : nullptr;
  if (pattern == nullptr) return Value::error();
  return Value::boolean(
      std::ranges::any_of(names, [&](auto name) { return search(evaluation, *pattern, name).found(); }));
}

constexpr Function kControlFunctions[] = {
    {"isUndefined", 1, 1, has_type<Type::undefined>},
    {"isError", 1, 1, has_type<Type::error>},
    {"isBoolean", 1, 1, has_type<Type::boolean>},
    {"isInteger", 1, 1, has_type<Type::integer>},
    {"isReal", 1, 1, has_type<Type::real>},
    {"isString", 1, 1, has_type<Type::string>},
    {"isAbstime", 1, 1, has_type<Type::abstime>},
    {"isReltime", 1, 1, has_type<Type::reltime>},
    {"isList", 1, 1, has_type<Type::list>},
    {"isClassAd", 1, 1, has_type<Type::ad>},
    {"ifThenElse", 3, 3, if_then_else, Reads::nothing_but_may_return_argument},
    {"debug", 1, 1, debug, Reads::nothing_but_may_return_argument},
    {"eval", 1, 1, eval, Reads::computed_names},
    {"unparse", 1, 1, unparse, Reads::source},
    {"unresolved", 1, 2, unresolved, Reads::source},
};

}  // namespace

std::span<const Function> control_functions() {
  return kControlFunctions;
}

}  // namespace parley::classad
