#pragma once

#include <atomic>
#include <cstdint>
#include <span>
#include <string_view>

#include "classad/name.hpp"
#include "classad/value.hpp"

// Expression trees. Nodes are immutable and live in arenas; an ExprPool makes equal trees one tree.
namespace parley::classad {

class ExprPool;
struct Function;

enum class Kind : std::uint8_t { literal, reference, operation, call, list, record, deferred };

enum class Op : std::uint8_t {
  // One operand.
  parentheses,
  negate,
  plus,
  logical_not,
  bit_not,
  // Two.
  multiply,
  divide,
  modulo,
  add,
  subtract,
  shift_left,
  shift_right,
  shift_right_unsigned,
  less,
  less_equal,
  greater,
  greater_equal,
  equal,
  not_equal,
  is,
  isnt,
  bit_and,
  bit_xor,
  bit_or,
  logical_and,
  logical_or,
  subscript,
  elvis,        ///< `a ?: b`
  loose_elvis,  ///< `a ? : b`, which means the same and binds least
  // Three.
  conditional,
};

struct Expr {
  Kind kind;
  /// False if a reference or a call occurs anywhere in the tree.
  bool constant = true;
  std::uint16_t height = 1;

  /// The node as a `Node`, or null if it is of another kind.
  template <typename Node>
  [[nodiscard]] const Node* as() const {
    return kind == Node::kKind ? static_cast<const Node*>(this) : nullptr;
  }
};

/// Never a list or an ad.
struct Literal : Expr {
  static constexpr Kind kKind = Kind::literal;
  constexpr explicit Literal(Value given = {}) : Expr{kKind}, value{given} {}
  Value value;
};

/// `name`, `base.name` or `.name`. In `MY.name` and `TARGET.name` the base is a bare reference.
struct Reference : Expr {
  static constexpr Kind kKind = Kind::reference;
  bool absolute = false;
  Name name;
  const Expr* base = nullptr;
};

struct Operation : Expr {
  static constexpr Kind kKind = Kind::operation;
  Op op;
  std::span<const Expr* const> operands;
};

struct Call : Expr {
  static constexpr Kind kKind = Kind::call;
  Name name;
  const Function* function;  ///< Null if there is none of that name.
  std::span<const Expr* const> arguments;
};

struct ListExpr : Expr {
  static constexpr Kind kKind = Kind::list;
  std::span<const Expr* const> items;
};

/// A nested ad.
struct Record : Expr {
  static constexpr Kind kKind = Kind::record;
  const Ad* ad;
};

/// A stretch of a long-format file, or of whatever else Deferred text came from.
struct Source {
  ExprPool* pool;
  std::string_view file;
  std::size_t first_line = 1;
};

/// Old-syntax text that is parsed when first needed. Only an Ad holds one, and it hands out the parsed
/// tree instead.
struct Deferred : Expr {
  static constexpr Kind kKind = Kind::deferred;
  std::string_view text;
  const Source* source;
  std::uint32_t line;  ///< Lines after the first of `source`.
  std::uint32_t column;
  mutable std::atomic<const Expr*> parsed = nullptr;

  /// Safe on any thread. Throws InputError if the text is no expression.
  [[nodiscard]] const Expr& resolve() const {
    const Expr* tree = parsed.load(std::memory_order_acquire);
    return tree != nullptr ? *tree : parse();
  }

 private:
  const Expr& parse() const;
};

[[nodiscard]] inline const Expr& without_parentheses(const Expr& expr) {
  const Expr* inner = &expr;
  for (const Operation* outer = nullptr; (outer = inner->as<Operation>()) && outer->op == Op::parentheses;) {
    inner = outer->operands[0];
  }
  return *inner;
}

/// The names that stand for an ad unless an attribute hides them.
enum class Keyword : std::uint8_t { none, my, target, parent, root };

[[nodiscard]] constexpr Keyword keyword_of(const Name& name) {
  if (!name.has_own_id()) return Keyword::none;
  switch (name.id()) {
    case Name{"my"}.id():
    case Name{"self"}.id():
      return Keyword::my;
    case Name{"target"}.id():
    case Name{"other"}.id():
      return Keyword::target;
    case Name{"parent"}.id():
      return Keyword::parent;
    case Name{"root"}.id():
    case Name{"toplevel"}.id():
      return Keyword::root;
    default:
      return Keyword::none;
  }
}

}  // namespace parley::classad
