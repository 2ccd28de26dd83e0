#pragma once

#include <cstddef>
#include <span>
#include <string_view>
#include <vector>

#include <boost/unordered/unordered_flat_set.hpp>

#include "classad/ad.hpp"
#include "classad/vocabulary.hpp"

namespace parley::classad {

/// Whether two values, neither a list nor an ad, are the same to the last bit.
[[nodiscard]] bool identical(const Value& a, const Value& b);

/// Makes nodes, each distinct one once. Children and names must come from the same table.
/// For one thread at a time.
class NodeTable {
 public:
  using Children = std::span<const Expr* const>;

  NodeTable() = default;
  NodeTable(const NodeTable&) = delete;
  NodeTable& operator=(const NodeTable&) = delete;

  [[nodiscard]] Name name(std::string_view spelling) { return vocabulary_.name(spelling); }

  [[nodiscard]] const Expr& literal(Value value);
  [[nodiscard]] const Expr& reference(const Name& name, const Expr* base, bool absolute);
  [[nodiscard]] const Expr& operation(Op op, Children operands);
  [[nodiscard]] const Expr& call(const Name& name, Children arguments);
  [[nodiscard]] const Expr& list(Children items);
  /// Of a repeated name the last wins.
  [[nodiscard]] const Record& record(std::span<const Name> names, Children definitions);

  [[nodiscard]] std::size_t size() const { return arena_.size() + (nodes_.bucket_count() * sizeof(Entry)); }

 private:
  /// The hash is kept so that growing the table touches no node.
  struct Entry {
    std::size_t hash;
    const Expr* node;
  };
  struct ByContent {
    using is_avalanching = void;
    std::size_t operator()(const Entry& entry) const { return entry.hash; }
    bool operator()(const Entry& a, const Entry& b) const;
  };

  /// The node that equals `draft`. If there is none, `own` moves what a copy borrows into the arena.
  template <typename Node, typename Own>
  const Node& intern(const Node& draft, std::size_t hash, Own own);

  Arena arena_;
  Vocabulary vocabulary_{arena_};
  boost::unordered_flat_set<Entry, ByContent, ByContent> nodes_;
  std::vector<Name> record_names_;
  std::vector<const Expr*> record_definitions_;
};

}  // namespace parley::classad
