#include "classad/evaluator.hpp"

#include <vector>

#include <fmt/core.h>

#include "classad/apply.hpp"
#include "classad/evaluation.hpp"
#include "classad/function.hpp"
#include "classad/functions/arguments.hpp"

namespace parley::classad {
namespace {

constexpr Name kCurrentTime{"CurrentTime"};
/// Above this height, a chain such as `a + b + c` or `a.b.c` is evaluated in a loop, to spare the stack.
constexpr std::uint16_t kTall = 200;

std::uintptr_t stack_position() {
  return reinterpret_cast<std::uintptr_t>(__builtin_frame_address(0));
}

const Scope& outermost(const Scope& scope) {
  const Scope* outer = &scope;
  while (outer->parent != nullptr) outer = outer->parent;
  return *outer;
}

bool is_bare(const Reference& reference) {
  return reference.base == nullptr && !reference.absolute;
}

bool chooses(Op op) {
  return op == Op::conditional || op == Op::elvis || op == Op::loose_elvis;
}

/// The part that is evaluated first and whose value the node then works on, or null.
const Expr* previous_link(const Expr& expr) {
  if (const auto* reference = expr.as<Reference>()) return reference->base;
  const auto* operation = expr.as<Operation>();
  return operation != nullptr && !chooses(operation->op) ? operation->operands[0] : nullptr;
}

}  // namespace

inline const Scope& Evaluation::begin(const Ad& my, const Ad* target, Author author) {
  if (untidy_) [[unlikely]]
    tidy();
  first_step_ = ++steps_;
  last_step_ = steps_ + max_steps_;
  stack_floor_ = stack_position() - kMaxStack;
  depth_ = 0;
  limit_ = Limit::none;
  inside_eval_ = false;
  my_.ad = &my;
  my_.target = target != nullptr ? &target_ : nullptr;
  target_.ad = target;
  if (watch_.ad == nullptr) return my_;
  const Scope* watched = nullptr;
  if (target != nullptr && target->bottom() == watched_bottom_) {
    watched = &target_;
  } else if (my.bottom() == watched_bottom_) {
    watched = &my_;
  }
  blame_.begin(watched, author == Author::my ? watched == &my_ : author == Author::watched, steps_);
  return my_;
}

inline Value Evaluation::finish(Value result) {
  if (watch_.meter != nullptr) {
    const std::uint64_t steps = blame_.end(steps_);
    watched_steps_ += steps;
    if (steps > 0) watch_.meter->charge(steps);
  }
  return limit_ == Limit::none ? result : Value::error();
}

Value Evaluation::follow(const Expr& expr, const Scope& scope) {
  if (const auto* literal = expr.as<Literal>()) return literal->value;
  if (depth_ >= kMaxDepth) return abandon(Limit::depth);
  ++depth_;
  const Value value = evaluate(expr, scope);
  --depth_;
  return value;
}

Value Evaluation::follow(const Expr& expr, const Scope& scope, const Scope& holder) {
  if (watch_.ad == nullptr) return follow(expr, scope);
  const bool was_on_watched = blame_.is_on_watched();
  blame_.enter(expr, holder, steps_);
  const Value value = follow(expr, scope);
  blame_.shift(was_on_watched, steps_);
  blame_.note_read(value, holder);
  return value;
}

Value Evaluation::compound(const Expr& expr, const Scope& scope) {
  if (stack_position() < stack_floor_) [[unlikely]]
    return abandon(Limit::depth);
  if (expr.height > kTall && previous_link(expr) != nullptr) [[unlikely]]
    return chain(expr, scope);
  if (const auto* node = expr.as<Reference>()) return reference(*node, scope);
  if (const auto* node = expr.as<Operation>()) return operation(*node, scope);
  if (const auto* node = expr.as<Call>()) return call(*node, scope);
  return collection(expr, scope);
}

const Scope& Evaluation::root_of(const Scope& scope) const {
  return my_.target != nullptr ? around_match_ : outermost(scope);
}

[[gnu::always_inline]] inline Binding Evaluation::bind(const Name& name, const Scope& scope, bool bare) {
  const Expr* definition = scope.ad->find(name);
  const Binding binding =
      definition != nullptr ? Binding{definition, &scope} : bind_beyond(name, scope, bare);
  if (inside_eval_) [[unlikely]]
    note_computed(name, binding.definition != nullptr);
  return binding;
}

Binding Evaluation::binding_of(const Name& name, const Scope& scope, bool bare) {
  return bind(name, scope, bare);
}

Binding Evaluation::locate(const Reference& reference, const Scope& scope) {
  const Scope* holder = reference.absolute ? &root_of(scope) : &scope;
  if (reference.base != nullptr) {
    const Value base = evaluate(*reference.base, scope);
    if (!base.is(Type::ad)) return {nullptr, &scope};
    holder = &base.as_ad();
  }
  const Binding binding = bind(reference.name, *holder, is_bare(reference));
  return binding.scope != nullptr ? binding : Binding{nullptr, &root_of(*holder)};
}

Binding Evaluation::bind_beyond(const Name& name, const Scope& scope, bool bare) {
  const Keyword keyword = keyword_of(name);
  if (keyword == Keyword::my) return {nullptr, &scope};
  if (keyword == Keyword::root) return {nullptr, &root_of(scope)};
  if (keyword == Keyword::parent)
    return {nullptr, scope.parent == nullptr && scope.target != nullptr ? &around_match_ : scope.parent};
  if (name == kCurrentTime) return {&now_, &scope};

  const Scope* outer = &scope;
  while (outer->parent != nullptr) {
    ++steps_;
    outer = outer->parent;
    if (const Expr* definition = outer->ad->find(name)) return {definition, outer};
  }
  if (keyword == Keyword::target) return {nullptr, outer->target};
  if (!bare || scope.target == nullptr) return {};
  const Expr* definition = scope.target->ad->find(name);
  return definition != nullptr ? Binding{definition, scope.target} : Binding{};
}

[[gnu::always_inline]] inline Value Evaluation::value_of(Binding binding) {
  if (binding.definition == nullptr) return binding.scope != nullptr ? Value::ad(*binding.scope) : Value{};
  const auto* literal = binding.definition->as<Literal>();
  if (literal == nullptr) return follow(*binding.definition, *binding.scope, *binding.scope);
  if (literal->value.is(Type::string)) blame_.note_read(literal->value, *binding.scope);
  return literal->value;
}

Value Evaluation::reference(const Reference& reference, const Scope& scope) {
  const Scope* holder = &scope;
  if (reference.base != nullptr) {
    // MY.name and TARGET.name need no evaluation of their base, unless an attribute may hide it.
    const auto* base = reference.base->as<Reference>();
    const bool plain = base != nullptr && is_bare(*base) && scope.parent == nullptr;
    const Keyword keyword = plain ? keyword_of(base->name) : Keyword::none;
    if ((keyword != Keyword::my && keyword != Keyword::target) || scope.ad->defines(base->name))
      return select(evaluate(*reference.base, scope), reference.name, scope);
    if (keyword == Keyword::target) holder = scope.target;
    if (holder == nullptr) return Value::undefined();
  } else if (reference.absolute) {
    holder = &root_of(scope);
  }
  return value_of(bind(reference.name, *holder, is_bare(reference)));
}

Value Evaluation::select(Value base, const Name& name, const Scope& caller) {
  if (base.is(Type::ad)) return value_of(bind(name, base.as_ad(), false));
  if (base.is(Type::list)) return select_from_each(base.as_list(), name, caller);
  return base.is(Type::undefined) ? base : Value::error();
}

Value Evaluation::select_from_each(const List& list, const Name& name, const Scope& caller) {
  if (depth_ >= kMaxDepth) return abandon(Limit::depth);
  ++depth_;
  ListBuilder selected{*this};
  for (const Expr* item : list.items) {
    // As in the list functions, an item that names an ad is sought from the caller's ad.
    const bool written_out = item->kind == Kind::record || item->kind == Kind::list;
    const bool was_on_watched = blame_.is_on_watched();
    if (watch_.ad != nullptr) blame_.enter(*item, *list.scope, steps_);
    const Value base = evaluate(*item, written_out ? *list.scope : caller);
    blame_.shift(was_on_watched, steps_);
    if (!selected.add(select(base, name, caller))) break;
  }
  --depth_;
  return selected.value(*list.scope);
}

[[gnu::always_inline]] inline Value Evaluation::binary(const Operation& operation, Value left,
                                                       const Scope& scope) {
  const Op op = operation.op;
  const Expr& second = *operation.operands[1];
  if (op == Op::logical_and || op == Op::logical_or) {
    const auto settles = [&](Value truth) {
      return truth.is(Type::boolean) ? truth.as_boolean() == (op == Op::logical_or) : truth.is(Type::error);
    };
    left = truth_of(left);
    if (settles(left)) return left;
    const Value right = truth_of(evaluate(second, scope));
    return left.is(Type::undefined) && !settles(right) ? left : right;
  }

  const Value right = evaluate(second, scope);
  if (left.is(Type::integer) && right.is(Type::integer) && is_ordering(op))
    return Value::boolean(stands_in_order(op, left.as_integer(), right.as_integer()));
  if (op == Op::subscript) return subscript(left, right);
  if (left.is(Type::string)) steps_ += left.as_string().size() / kBytesPerStep;
  return apply(op, left, right);
}

Value Evaluation::operation(const Operation& operation, const Scope& scope) {
  if (chooses(operation.op)) return choose(&operation, scope);
  const Value first = evaluate(*operation.operands[0], scope);
  if (operation.operands.size() == 2) return binary(operation, first, scope);
  return operation.op == Op::parentheses ? first : apply(operation.op, first);
}

Value Evaluation::choose(const Operation* choice, const Scope& scope) {
  for (;; ++steps_) {
    const Value first = evaluate(*choice->operands[0], scope);
    const Value truth = truth_of(first);
    const bool conditional = choice->op == Op::conditional;
    if (conditional && !truth.is(Type::boolean)) return truth;
    if (!conditional && !first.is(Type::undefined)) return first;
    const Expr& branch = *choice->operands[conditional && !truth.as_boolean() ? 2 : 1];
    choice = branch.as<Operation>();
    if (choice == nullptr || !chooses(choice->op)) return evaluate(branch, scope);
  }
}

[[gnu::noinline]] Value Evaluation::chain(const Expr& last, const Scope& scope) {
  std::vector<const Expr*> links;
  const Expr* first = &last;
  for (; first->height > kTall && previous_link(*first) != nullptr; first = previous_link(*first))
    links.push_back(first);
  steps_ += links.size();
  Value value = evaluate(*first, scope);
  for (; !links.empty() && limit_ == Limit::none; links.pop_back()) {
    if (const auto* link = links.back()->as<Operation>()) {
      value = link->operands.size() == 2 ? binary(*link, value, scope) : apply(link->op, value);
    } else {
      value = select(value, links.back()->as<Reference>()->name, scope);
    }
  }
  return value;
}

Value Evaluation::subscript(Value base, Value index) {
  if (base.is(Type::error) || index.is(Type::error)) return Value::error();
  if (base.is(Type::undefined) || index.is(Type::undefined)) return Value::undefined();
  if (base.is(Type::list) && index.is(Type::integer)) {
    const List& list = base.as_list();
    const auto position = static_cast<std::uint64_t>(index.as_integer());
    return position < list.items.size() ? follow(*list.items[position], *list.scope, *list.scope)
                                        : Value::error();
  }
  if (!base.is(Type::ad) || !index.is(Type::string) || !charge(index.as_string().size() / 4))
    return Value::error();
  const Name name{index.as_string()};
  note_computed(name, base.as_ad().ad->defines(name));
  const Expr* definition = base.as_ad().ad->find(name);
  return definition != nullptr ? follow(*definition, base.as_ad(), base.as_ad()) : Value::undefined();
}

Value Evaluation::call(const Call& call, const Scope& scope) {
  const Function* function = call.function;
  const std::size_t count = call.arguments.size();
  if (function == nullptr || count < function->least_arguments || count > function->most_arguments)
    return Value::error();
  Arguments arguments{*this, call.arguments, scope};
  const bool was_on_watched = blame_.is_on_watched();
  const Value value = function->call(arguments);
  blame_.shift(was_on_watched, steps_);
  return value;
}

Value Evaluation::collection(const Expr& expr, const Scope& scope) {
  if (const auto* deferred = expr.as<Deferred>()) return evaluate(deferred->resolve(), scope);
  if (!reserve(sizeof(Scope))) return Value::error();
  if (const auto* list = expr.as<ListExpr>()) return Value::list(scratch_.make<List>(list->items, &scope));
  return Value::ad(scratch_.make<Scope>(expr.as<Record>()->ad, &scope));
}

std::string to_string(Limit limit) {
  switch (limit) {
    case Limit::depth:
      return fmt::format("the limit on depth ({} nested references; is one circular?)",
                         Evaluation::kMaxDepth);
    case Limit::steps:
      return fmt::format("the limit of {} steps", Evaluation::kMaxSteps);
    case Limit::memory:
      return fmt::format("the limit of {} MB of memory", Evaluation::kMaxScratch >> 20);
    case Limit::backtracking:
      return "the limit on a pattern's backtracking";
    default:
      return "no limit";
  }
}

Evaluator::Evaluator(const Environment& environment)
    : evaluation_{std::make_unique<Evaluation>(environment)} {}
Evaluator::~Evaluator() = default;
Evaluator::Evaluator(Evaluator&&) noexcept = default;
Evaluator& Evaluator::operator=(Evaluator&&) noexcept = default;

Value Evaluator::evaluate(const Expr& expr, const Ad& my, const Ad* target, Author author) {
  Evaluation& evaluation = *evaluation_;
  if (const auto* literal = expr.as<Literal>()) return evaluation.at_once(literal->value);
  return evaluation.finish(evaluation.evaluate(expr, evaluation.begin(my, target, author)));
}

Value Evaluator::attribute(const Name& name, const Ad& my, const Ad* target) {
  static constexpr Literal kUndefined;
  const Expr* definition = my.find(name);
  return evaluate(definition != nullptr ? *definition : kUndefined, my, target);
}

Watch Evaluator::watch(Watch watch) {
  return evaluation_->watch(watch);
}

void Evaluator::limit_steps(std::optional<std::uint64_t> steps) {
  evaluation_->limit_steps(steps.value_or(Evaluation::kMaxSteps));
}

Limit Evaluator::limit_hit() const {
  return evaluation_->limit();
}

std::uint64_t Evaluator::steps() const {
  return evaluation_->steps();
}

std::uint64_t Evaluator::watched_steps() const {
  return evaluation_->watched_steps();
}

std::span<const Name> Evaluator::computed_names() const {
  return evaluation_->computed_names();
}

}  // namespace parley::classad
