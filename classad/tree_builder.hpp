#pragma once

#include <cstddef>
#include <stdexcept>
#include <string>
#include <string_view>
#include <vector>

#include "classad/expr_pool.hpp"
#include "classad/literal_text.hpp"
#include "classad/node_table.hpp"

namespace parley::classad {

/// What is wrong with a text, and at which of its bytes.
struct SyntaxError : std::runtime_error {
  SyntaxError(const char* where, const std::string& message) : std::runtime_error{message}, at{where} {}
  const char* at;
};

struct PastLimit : SyntaxError {
  using SyntaxError::SyntaxError;
};

/// Builds a tree from the parts that the grammar meets, left to right. Operators wait on a stack until one
/// that binds less arrives, so only brackets make the parser recurse. Throws SyntaxError.
class TreeBuilder {
 public:
  explicit TreeBuilder(NodeTable& nodes) : nodes_{&nodes} {}

  void start(Syntax syntax);
  [[nodiscard]] const Expr& result() const { return *operands_.back(); }
  [[nodiscard]] Syntax syntax() const { return syntax_; }
  /// The place to blame for what goes wrong next.
  void move_to(const char* at) { at_ = at; }

  void begin_expression();
  void end_expression();
  void prefix(Op op) { operators_.push_back(op); }
  void infix(Op op);
  /// Applies the operator at once, to the latest operands.
  void apply(Op op);

  void integer(std::string_view digits) { literal(integer_value(digits)); }
  void real(std::string_view digits) { literal(real_value(digits)); }
  void boolean(bool truth) { literal(Value::boolean(truth)); }
  void undefined() { literal(Value::undefined()); }
  void error() { literal(Value::error()); }
  /// Adds the inside of a pair of quotes to the string being read.
  void text(std::string_view inside, Syntax syntax);
  void end_string();

  void name(std::string_view spelling) { names_.push_back(nodes_->name(spelling)); }
  void end_quoted_name();
  // Each of these uses up the latest name.
  void reference(bool absolute);
  void select();

  void begin_items() { item_starts_.push_back(operands_.size()); }
  void end_call();
  void end_list();
  void end_record();

 private:
  [[noreturn]] void fail(const std::string& message) const { throw SyntaxError{at_, message}; }
  void literal(Value value) { push(nodes_->literal(value)); }
  void push(const Expr& node);
  void replace(std::size_t count, const Expr& node);
  void apply_waiting(int least_binding);
  Name take_name();
  NodeTable::Children take_items();
  const Expr& call_or_literal(const Name& function, NodeTable::Children arguments);

  NodeTable* nodes_;
  Syntax syntax_ = Syntax::new_strings;
  const char* at_ = nullptr;
  std::vector<const Expr*> operands_;
  std::vector<Op> operators_;
  std::vector<std::size_t> operator_starts_;  ///< One per open expression.
  std::vector<std::size_t> item_starts_;      ///< One per open call, list or ad.
  std::vector<Name> names_;
  std::string text_;
};

}  // namespace parley::classad
