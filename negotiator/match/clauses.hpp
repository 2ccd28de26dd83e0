#pragma once

#include <string_view>
#include <vector>

#include <boost/container/small_vector.hpp>

#include "classad/ad.hpp"
#include "negotiator/match/mentions.hpp"

namespace parley::match {

/// One of the parts of a condition that must all hold.
struct Clause {
  const classad::Expr* expr;
  std::string_view within;  ///< The attribute that it was reached through, such as START.
};

/// Splits `whole` at `&&`, and calls `visit(clause)` for each part from left to right. If a part only names
/// an attribute of its own ad, `definition_of(name, part)` gives the expression to split in its place, or
/// null to keep the part as it is.
template <typename DefinitionOf, typename Visit>
void for_each_clause(Clause whole, DefinitionOf definition_of, Visit visit) {
  // Definitions can refer to each other in a circle, or double at every step.
  constexpr int kMaxDefinitionsEntered = 64;
  int entered = 0;
  boost::container::small_vector<Clause, 16> pending{whole};
  while (!pending.empty()) {
    const Clause part{&classad::without_parentheses(*pending.back().expr), pending.back().within};
    pending.pop_back();
    if (const auto* both = part.expr->as<classad::Operation>();
        both != nullptr && both->op == classad::Op::logical_and) {
      pending.push_back({both->operands[1], part.within});
      pending.push_back({both->operands[0], part.within});
      continue;
    }
    const auto reference = as_plain_reference(*part.expr);
    const classad::Expr* definition =
        reference && reference->where != Where::other ? definition_of(reference->name, part) : nullptr;
    if (definition != nullptr && entered < kMaxDefinitionsEntered) {
      ++entered;
      pending.push_back({definition, reference->name.spelling()});
    } else {
      visit(part);
    }
  }
}

/// The ad's Requirements, split at `&&`, also through its own attributes.
[[nodiscard]] std::vector<Clause> clauses_of(const classad::Ad& ad);

}  // namespace parley::match
