#pragma once

#include <vector>

#include "classad/ad.hpp"
#include "classad/expr.hpp"

namespace parley::classad {

enum class Walk : std::uint8_t { descend, skip, stop };

/// Visits a tree's nodes, parents first and left to right, without recursion.
template <typename Visitor>
void walk(const Expr& root, Visitor visit) {
  std::vector<const Expr*> pending{&root};
  const auto push = [&](auto children) { pending.insert(pending.end(), children.rbegin(), children.rend()); };
  while (!pending.empty()) {
    const Expr& node = *pending.back();
    pending.pop_back();
    const Walk next = visit(node);
    if (next == Walk::stop) return;
    if (next == Walk::skip) continue;
    if (const auto* reference = node.as<Reference>(); reference && reference->base)
      pending.push_back(reference->base);
    if (const auto* operation = node.as<Operation>()) push(operation->operands);
    if (const auto* call = node.as<Call>()) push(call->arguments);
    if (const auto* list = node.as<ListExpr>()) push(list->items);
    const auto* record = node.as<Record>();
    for (const Ad* ad = record != nullptr ? record->ad : nullptr; ad != nullptr; ad = ad->base()) {
      for (std::size_t position = ad->layout().names().size(); position-- > 0;)
        pending.push_back(&ad->at(position));
    }
  }
}

}  // namespace parley::classad
