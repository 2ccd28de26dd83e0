#include "accounting/groups/group_order.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cassert>
#include <cmath>
#include <limits>
#include <numeric>
#include <set>
#include <tuple>

#include "classad/print.hpp"

namespace parley::accounting {
namespace {

using classad::Expr;
using classad::Keyword;
using classad::Type;
using classad::Value;

/// HTCondor uses FLT_MAX here, although its keys are doubles, so a key such as 1e39 sorts after it.
constexpr double kKeyForNonNumber = std::numeric_limits<float>::max();

classad::Ad group_ad(classad::Arena& arena, const Group& group, const GroupSortInputs& inputs) {
  return classad::AdBuilder{arena}
      .set("AccountingGroup", Value::string(group.name))
      .set("GroupQuota", Value::real(inputs.quota))
      .set("GroupResourcesAllocated", Value::real(inputs.allocated))
      .set("GroupResourcesInUse", Value::real(inputs.in_use))
      .set("GroupDominantShare", Value::real(inputs.dominant_share))
      .build();
}

/// Collects the attributes that an expression reads but a group's ad lacks, and the functions that do not
/// exist.
class UnknownNames {
 public:
  UnknownNames(const Expr& expr, const classad::Ad& ad) : ad_{ad} { visit(expr); }

  /// Text to append to a message; empty if all names are known.
  [[nodiscard]] std::string clause() const {
    std::string text;
    if (!attributes_.empty())
      text += fmt::format("; groups have no attribute {}", fmt::join(attributes_, " or "));
    if (!functions_.empty()) text += fmt::format("; there is no function {}", fmt::join(functions_, " or "));
    return text;
  }

 private:
  void visit(std::span<const Expr* const> exprs) {
    for (const Expr* expr : exprs) visit(*expr);
  }

  void visit(const Expr& expr) {
    if (const auto* reference = expr.as<classad::Reference>()) visit(*reference);
    if (const auto* operation = expr.as<classad::Operation>()) visit(operation->operands);
    if (const auto* list = expr.as<classad::ListExpr>()) visit(list->items);
    if (const auto* call = expr.as<classad::Call>()) {
      if (call->function == nullptr) functions_.emplace(call->name.spelling());
      visit(call->arguments);
    }
  }

  void visit(const classad::Reference& reference) {
    const auto* base = reference.base != nullptr ? reference.base->as<classad::Reference>() : nullptr;
    const Keyword scope = base != nullptr ? keyword_of(base->name) : Keyword::none;
    if (scope == Keyword::target) {
      attributes_.insert(classad::to_string(reference));
    } else if (reference.base != nullptr && scope == Keyword::none) {
      visit(*reference.base);
    } else if (!is_known(reference.name)) {
      attributes_.emplace(reference.name.spelling());
    }
  }

  [[nodiscard]] bool is_known(const classad::Name& name) const {
    return ad_.defines(name) || keyword_of(name) != Keyword::none || name == classad::Name{"CurrentTime"};
  }

  const classad::Ad& ad_;
  std::set<std::string, ascii::ILess> attributes_;
  std::set<std::string, ascii::ILess> functions_;
};

std::string cause(Value result, classad::Limit limit, const Expr& sort_expr) {
  if (limit != classad::Limit::none) return "too deep or too costly to evaluate";
  if (result.is(Type::real)) return "NaN, not a number";
  if (result.is(Type::undefined) || result.is(Type::error)) {
    return classad::to_string(result) + unknown_names(sort_expr);
  }
  return fmt::format("{:.60}, not a number", classad::to_string(result));
}

}  // namespace

std::string unknown_names(const Expr& sort_expr) {
  classad::Arena arena;
  return UnknownNames{sort_expr, group_ad(arena, {.name = ""}, {})}.clause();
}

GroupOrder order_groups(const GroupTree& tree, std::span<const GroupSortInputs> sort_inputs,
                        const Expr& sort_expr, classad::Evaluator& evaluator) {
  assert(sort_inputs.size() == tree.size());
  GroupOrder result;
  classad::Arena arena;
  for (GroupId id = kRoot; id < tree.size(); ++id) {
    const classad::Ad ad = group_ad(arena, tree[id], sort_inputs[id]);
    const Value value = evaluator.evaluate(sort_expr, ad);
    if (const auto key = value.number(); key && !std::isnan(*key)) {
      result.keys.push_back(*key);
    } else {
      result.keys.push_back(kKeyForNonNumber);
      result.warnings.push_back(fmt::format("group {} gets the sort key FLT_MAX: GROUP_SORT_EXPR is {}",
                                            tree[id].name, cause(value, evaluator.limit_hit(), sort_expr)));
    }
  }
  result.order.resize(tree.size());
  std::iota(result.order.begin(), result.order.end(), kRoot);
  std::ranges::sort(result.order, {}, [&](GroupId id) {
    return std::tuple{id == kRoot && tree.any_autoregroup(), result.keys[id], id};
  });
  return result;
}

}  // namespace parley::accounting
