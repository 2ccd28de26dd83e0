#include "classad/node_table.hpp"

#include <algorithm>
#include <array>
#include <bit>
#include <cstdint>

#include "classad/function.hpp"

namespace parley::classad {
namespace {

using Children = NodeTable::Children;

/// What tells a literal from others of its type. Reals go by their bits, so 0.0 is not -0.0 and NaN is NaN.
std::uint64_t bits_of(const Value& value) {
  if (value.is(Type::real) || value.is(Type::reltime)) return std::bit_cast<std::uint64_t>(value.as_real());
  return static_cast<std::uint64_t>(value.as_integer());
}

std::uint64_t address(const void* pointer) {
  return std::bit_cast<std::uintptr_t>(pointer);
}

std::size_t hash_of(Kind kind, std::uint64_t first, std::uint64_t second, std::uint64_t third = 0) {
  const std::array<std::uint64_t, 4> words{static_cast<std::uint64_t>(kind), first, second, third};
  return hash_bytes(std::as_bytes(std::span{words}));
}

std::size_t hash_of(Children children) {
  return hash_bytes(std::as_bytes(children));
}

Expr parent_of(Kind kind, Children children) {
  Expr parent{kind, kind != Kind::reference && kind != Kind::call};
  for (const Expr* child : children) {
    parent.constant = parent.constant && child->constant;
    parent.height = std::max(parent.height, static_cast<std::uint16_t>(child->height + 1));
  }
  return parent;
}

bool same_spelling(const Name& a, const Name& b) {
  return a.spelling().data() == b.spelling().data();
}

bool same(const Literal& a, const Literal& b) {
  return identical(a.value, b.value);
}

bool same(const Reference& a, const Reference& b) {
  return same_spelling(a.name, b.name) && a.base == b.base && a.absolute == b.absolute;
}

bool same(const Operation& a, const Operation& b) {
  return a.op == b.op && std::ranges::equal(a.operands, b.operands);
}

bool same(const Call& a, const Call& b) {
  return same_spelling(a.name, b.name) && std::ranges::equal(a.arguments, b.arguments);
}

bool same(const ListExpr& a, const ListExpr& b) {
  return std::ranges::equal(a.items, b.items);
}

bool same(const Record& a, const Record& b) {
  if (&a.ad->layout() != &b.ad->layout()) return false;
  for (std::size_t i = 0; i < a.ad->layout().names().size(); ++i) {
    if (&a.ad->stored_at(i) != &b.ad->stored_at(i)) return false;
  }
  return true;
}

template <typename... Nodes>
bool same_as_one_of(const Expr& a, const Expr& b) {
  return a.kind == b.kind && ((a.kind == Nodes::kKind && same(*a.as<Nodes>(), *b.as<Nodes>())) || ...);
}

}  // namespace

bool identical(const Value& a, const Value& b) {
  if (a.type() != b.type()) return false;
  if (a.is(Type::string)) return a.as_string() == b.as_string();
  return bits_of(a) == bits_of(b) && a.zone_offset() == b.zone_offset();
}

bool NodeTable::ByContent::operator()(const Entry& a, const Entry& b) const {
  return a.hash == b.hash &&
         same_as_one_of<Literal, Reference, Operation, Call, ListExpr, Record>(*a.node, *b.node);
}

template <typename Node, typename Own>
const Node& NodeTable::intern(const Node& draft, std::size_t hash, Own own) {
  if (const auto known = nodes_.find({hash, &draft}); known != nodes_.end()) {
    return static_cast<const Node&>(*known->node);
  }
  Node& node = arena_.make<Node>(draft);
  own(node);
  nodes_.insert({hash, &node});
  return node;
}

const Expr& NodeTable::literal(Value value) {
  const bool text = value.is(Type::string);
  const auto hash = hash_of(Kind::literal, static_cast<std::uint64_t>(value.type()),
                            text ? TextHash{}(value.as_string()) : bits_of(value));
  return intern(Literal{value}, hash, [&](Literal& node) {
    if (text) node.value = Value::string(arena_.copy(value.as_string()));
  });
}

const Expr& NodeTable::reference(const Name& name, const Expr* base, bool absolute) {
  const Children children{&base, base != nullptr ? 1U : 0U};
  return intern(Reference{parent_of(Kind::reference, children), absolute, name, base},
                hash_of(Kind::reference, address(name.spelling().data()), address(base), absolute ? 1 : 0),
                [](Reference&) {});
}

const Expr& NodeTable::operation(Op op, Children operands) {
  return intern(Operation{parent_of(Kind::operation, operands), op, operands},
                hash_of(Kind::operation, static_cast<std::uint64_t>(op), hash_of(operands)),
                [&](Operation& node) { node.operands = arena_.copy(operands); });
}

const Expr& NodeTable::call(const Name& name, Children arguments) {
  return intern(Call{parent_of(Kind::call, arguments), name, nullptr, arguments},
                hash_of(Kind::call, address(name.spelling().data()), hash_of(arguments)), [&](Call& node) {
                  node.function = find_function(name);
                  node.arguments = arena_.copy(arguments);
                });
}

const Expr& NodeTable::list(Children items) {
  return intern(ListExpr{parent_of(Kind::list, items), items}, hash_of(Kind::list, 0, hash_of(items)),
                [&](ListExpr& node) { node.items = arena_.copy(items); });
}

const Record& NodeTable::record(std::span<const Name> names, Children definitions) {
  record_names_.assign(names.begin(), names.end());
  record_definitions_.assign(definitions.begin(), definitions.end());
  const Layout& layout = vocabulary_.settle(record_names_, record_definitions_);
  const Children kept = record_definitions_;
  const Ad draft{layout, kept.data()};
  return intern(Record{parent_of(Kind::record, kept), &draft},
                hash_of(Kind::record, address(&layout), hash_of(kept)),
                [&](Record& node) { node.ad = &arena_.make<Ad>(layout, arena_.copy(kept).data()); });
}

}  // namespace parley::classad
