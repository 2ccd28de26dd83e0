#include "classad/tree_builder.hpp"

#include <limits>

#include "classad/operators.hpp"
#include "classad/time_text.hpp"

namespace parley::classad {

void TreeBuilder::start(Syntax syntax) {
  syntax_ = syntax;
  operands_.clear();
  operators_.clear();
  operator_starts_.clear();
  item_starts_.clear();
  names_.clear();
  text_.clear();
}

void TreeBuilder::begin_expression() {
  if (operator_starts_.size() > kMaxNesting) {
    throw PastLimit{at_, "the expression exceeds the nesting limit of " + std::to_string(kMaxNesting)};
  }
  operator_starts_.push_back(operators_.size());
}

void TreeBuilder::end_expression() {
  apply_waiting(0);
  operator_starts_.pop_back();
}

void TreeBuilder::infix(Op op) {
  const Notation notation = notation_of(op);
  apply_waiting(notation.binding + (notation.groups_right ? 1 : 0));
  operators_.push_back(op);
}

void TreeBuilder::apply_waiting(int least_binding) {
  while (operators_.size() > operator_starts_.back() &&
         notation_of(operators_.back()).binding >= least_binding) {
    apply(operators_.back());
    operators_.pop_back();
  }
}

void TreeBuilder::apply(Op op) {
  const std::size_t count = notation_of(op).operands;
  replace(count, nodes_->operation(op, std::span{operands_}.last(count)));
}

void TreeBuilder::text(std::string_view inside, Syntax syntax) {
  if (syntax == Syntax::new_strings) {
    if (!append_unescaped(text_, inside)) fail("a string cannot hold a NUL byte");
    return;
  }
  if (inside.find('\0') != std::string_view::npos) fail("a string cannot hold a NUL byte");
  for (auto escape = inside.find("\\\""); escape != std::string_view::npos; escape = inside.find("\\\"")) {
    text_ += inside.substr(0, escape);
    inside.remove_prefix(escape + 1);
  }
  text_ += inside;
}

void TreeBuilder::end_string() {
  literal(Value::string(text_));
  text_.clear();
}

void TreeBuilder::end_quoted_name() {
  if (text_.empty()) fail("a name cannot be empty");
  name(text_);
  text_.clear();
}

void TreeBuilder::reference(bool absolute) {
  push(nodes_->reference(take_name(), nullptr, absolute));
}

void TreeBuilder::select() {
  replace(1, nodes_->reference(take_name(), operands_.back(), false));
}

void TreeBuilder::end_call() {
  const auto arguments = take_items();
  replace(arguments.size(), call_or_literal(take_name(), arguments));
}

void TreeBuilder::end_list() {
  const auto items = take_items();
  replace(items.size(), nodes_->list(items));
}

void TreeBuilder::end_record() {
  const auto definitions = take_items();
  const Record& record = nodes_->record(std::span{names_}.last(definitions.size()), definitions);
  names_.resize(names_.size() - definitions.size());
  replace(definitions.size(), record);
}

// Times and the reals that no digits can spell are written as calls.
const Expr& TreeBuilder::call_or_literal(const Name& function, NodeTable::Children arguments) {
  const auto* only = arguments.size() == 1 ? arguments[0]->as<Literal>() : nullptr;
  const auto text = only != nullptr ? only->value.text() : std::nullopt;
  if (!text) return nodes_->call(function, arguments);

  if (function == Name{"absTime"}) {
    const auto moment = parse_abstime(*text);
    if (!moment) fail("absTime needs a time such as \"2024-03-09T14:05:59+02:00\"");
    return nodes_->literal(*moment);
  }
  if (function == Name{"relTime"}) {
    const auto seconds = parse_reltime(*text);
    if (!seconds) fail("relTime needs a duration such as \"1+02:03:04\"");
    return nodes_->literal(Value::real(*seconds));
  }
  if (function.spelling() == "real") {
    using Real = std::numeric_limits<double>;
    if (text == "INF") return nodes_->literal(Value::real(Real::infinity()));
    if (text == "-INF") return nodes_->literal(Value::real(-Real::infinity()));
    if (text == "NaN") return nodes_->literal(Value::real(Real::quiet_NaN()));
  }
  return nodes_->call(function, arguments);
}

void TreeBuilder::push(const Expr& node) {
  // A file's ad is no expression, so its own level does not count.
  if (node.height > kMaxHeight && !operator_starts_.empty()) {
    throw PastLimit{at_, "the expression exceeds the height limit of " + std::to_string(kMaxHeight) +
                             " chained operators"};
  }
  operands_.push_back(&node);
}

void TreeBuilder::replace(std::size_t count, const Expr& node) {
  operands_.resize(operands_.size() - count);
  push(node);
}

Name TreeBuilder::take_name() {
  const Name latest = names_.back();
  names_.pop_back();
  return latest;
}

NodeTable::Children TreeBuilder::take_items() {
  const std::size_t first = item_starts_.back();
  item_starts_.pop_back();
  return std::span{operands_}.subspan(first);
}

}  // namespace parley::classad
