// Functions over lists.
#include <utility>

#include "classad/apply.hpp"
#include "classad/functions/arguments.hpp"

namespace parley::classad {
namespace {

std::size_t count_attributes(Evaluation& evaluation, const Ad& ad) {
  std::size_t count = 0;
  for (const Ad* layer = &ad; layer != nullptr; layer = layer->base()) {
    const auto names = layer->layout().names();
    if (layer->base() == nullptr) return count + names.size();
    evaluation.charge(names.size());
    count += std::ranges::count_if(names, [&](const Name& name) { return !layer->base()->defines(name); });
  }
  return count;
}

Value size(Arguments& arguments) {
  const Value value = arguments[0];
  const auto of = [](std::size_t count) { return Value::integer(static_cast<std::int64_t>(count)); };
  if (value.is(Type::string)) return of(value.as_string().size());
  if (value.is(Type::list)) return of(value.as_list().items.size());
  return value.is(Type::ad) ? of(count_attributes(arguments.evaluation(), *value.as_ad().ad))
                            : unsuited(value);
}

/// Combines the numbers of the first argument, passing over undefined items.
template <typename Combine>
Value fold(const Arguments& arguments, Value if_none, Combine combine) {
  const Value list = arguments[0];
  if (!list.is(Type::list)) return unsuited(list);
  std::optional<Value> result;
  for (const Expr* item : list.as_list().items) {
    const Value value = arguments.item(item);
    if (value.is(Type::undefined)) continue;
    if (!value.number()) return Value::error();
    result = result ? combine(*result, value) : value;
  }
  return result.value_or(if_none);
}

Value sum(Arguments& arguments) {
  return fold(arguments, Value::integer(0),
              [](Value total, Value next) { return apply(Op::add, total, next); });
}

Value average(Arguments& arguments) {
  double count = 1;
  const Value total = fold(arguments, Value::string(""), [&](Value so_far, Value next) {
    ++count;
    return apply(Op::add, so_far, next);
  });
  return total.is(Type::string) ? Value::integer(0) : apply(Op::divide, total, Value::real(count));
}

template <Op kBetter>
Value extreme(Arguments& arguments) {
  return fold(arguments, Value::undefined(), [](Value best, Value next) {
    const Value winner = apply(kBetter, next, best).holds() ? next : best;
    return any_is(Type::real, best, next) ? Value::real(*winner.number())
                                          : Value::integer(winner.as_integer());
  });
}

template <Op kEquality>
Value member(Arguments& arguments) {
  const Value wanted = arguments[0];
  const Value list = arguments[1];
  if (list.is(Type::undefined) || (kEquality == Op::equal && wanted.is(Type::undefined))) return {};
  if (!list.is(Type::list) || wanted.is(Type::list) || wanted.is(Type::ad)) return Value::error();
  if (kEquality == Op::equal && wanted.is(Type::error)) return wanted;
  for (const Expr* item : list.as_list().items) {
    if (apply(kEquality, arguments.item(item), wanted).holds()) return Value::boolean(true);
    if (arguments.evaluation().limit() != Limit::none) break;
  }
  return Value::boolean(false);
}

std::optional<Op> comparison_named(std::string_view name) {
  constexpr std::pair<std::string_view, Op> kComparisons[] = {
      {"<", Op::less},    {"<=", Op::less_equal},    {"==", Op::equal}, {"!=", Op::not_equal},
      {">", Op::greater}, {">=", Op::greater_equal}, {"is", Op::is},    {"isnt", Op::isnt}};
  for (const auto& [spelling, op] : kComparisons) {
    if (spelling == name) return op;
  }
  return std::nullopt;
}

/// Stops at the first comparison that gives `kDecisive`.
template <bool kDecisive>
Value compare_each(Arguments& arguments) {
  const Value name = arguments[0];
  const auto op = comparison_named(name.text().value_or(""));
  if (!op) return unsuited(name);
  const Value list = arguments[1];
  if (!list.is(Type::list)) return unsuited(list);
  const Value other = arguments[2];
  for (const Expr* item : list.as_list().items) {
    const Value outcome = apply(*op, arguments.item(item), other);
    if (outcome.is(Type::undefined)) return Value::boolean(false);
    if (outcome.is(Type::error) || outcome.as_boolean() == kDecisive) return outcome;
    if (arguments.evaluation().limit() != Limit::none) break;
  }
  return Value::boolean(!kDecisive);
}

/// One expression, to be evaluated inside each ad of a list.
class Repetition {
 public:
  explicit Repetition(const Arguments& arguments)
      : evaluation_{&arguments.evaluation()},
        expr_{&arguments.expression(0)},
        seen_from_{&arguments.scope()} {
    // A lone name stands for its attribute's expression. HTCondor then seeks the list, and the ads that it
    // names, from where the search for that name ended.
    if (const auto* reference = expr_->as<Reference>()) {
      const Binding binding = evaluation_->locate(*reference, arguments.scope());
      if (binding.definition != nullptr) {
        expr_ = binding.definition;
        holder_ = binding.scope;
      }
      seen_from_ = binding.scope;
    }
    const Expr& list = arguments.expression(1);
    list_ =
        evaluation_->argument(list, list.kind == Kind::list ? arguments.scope() : *seen_from_, Role::data);
  }

  [[nodiscard]] Value list() const { return list_; }

  [[nodiscard]] Value inside(const Expr& item) const {
    const Value context =
        evaluation_->follow(item, item.kind == Kind::record ? *list_.as_list().scope : *seen_from_);
    if (!context.is(Type::ad) || !evaluation_->reserve(sizeof(Scope))) return unsuited(context);
    // Here, unlike elsewhere in a nested ad, a bare name reaches the target of the ad just around it.
    auto& scope = evaluation_->scratch().make<Scope>(context.as_ad());
    if (scope.parent != nullptr) scope.target = scope.parent->target;
    return holder_ != nullptr ? evaluation_->follow(*expr_, scope, *holder_)
                              : evaluation_->follow(*expr_, scope);
  }

 private:
  Evaluation* evaluation_;
  const Expr* expr_;
  const Scope* holder_ = nullptr;  ///< Set if the expression is an attribute's.
  const Scope* seen_from_;
  Value list_;
};

Value count_matches(Arguments& arguments) {
  const Repetition repetition{arguments};
  const Value list = repetition.list();
  if (!list.is(Type::list)) return list.is(Type::undefined) ? Value::integer(0) : Value::error();
  std::int64_t count = 0;
  for (const Expr* item : list.as_list().items) {
    if (!arguments.evaluation().charge(1)) break;
    if (repetition.inside(*item).holds()) ++count;
  }
  return Value::integer(count);
}

Value evaluate_in_each(Arguments& arguments) {
  const Repetition repetition{arguments};
  const Value list = repetition.list();
  if (!list.is(Type::list)) return unsuited(list);
  ListBuilder results{arguments.evaluation()};
  for (const Expr* item : list.as_list().items) {
    if (!results.add(repetition.inside(*item))) break;
  }
  return results.value(arguments.scope());
}

constexpr Function kListFunctions[] = {
    {"size", 1, 1, size},
    {"sum", 1, 1, sum},
    {"avg", 1, 1, average},
    {"min", 1, 1, extreme<Op::less>},
    {"max", 1, 1, extreme<Op::greater>},
    {"member", 2, 2, member<Op::equal>},
    {"identicalMember", 2, 2, member<Op::is>},
    {"anyCompare", 3, 3, compare_each<true>},
    {"allCompare", 3, 3, compare_each<false>},
    {"countMatches", 2, 2, count_matches, Reads::each_context},
    {"evalInEachContext", 2, 2, evaluate_in_each, Reads::each_context},
};

}  // namespace

std::span<const Function> list_functions() {
  return kListFunctions;
}

}  // namespace parley::classad
