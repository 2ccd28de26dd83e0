#pragma once

#include <span>
#include <string>
#include <vector>

#include "accounting/groups/quotas.hpp"
#include "classad/evaluator.hpp"

namespace parley::accounting {

struct GroupOrder {
  std::vector<double> keys;           ///< By GroupId.
  std::vector<GroupId> order;         ///< Lowest key first.
  std::vector<std::string> warnings;  ///< One for each group whose key is not a number.
};

/// What GROUP_SORT_EXPR can read of a group.
struct GroupSortInputs {
  double quota = 0;
  double allocated = 0;
  double in_use = 0;
  double dominant_share = 0;
};

/// Text to append to a message, such as "; groups have no attribute X", that lists the attributes and
/// functions that the expression uses but that do not exist. Empty if there are none.
[[nodiscard]] std::string unknown_names(const classad::Expr& sort_expr);

/// Equal keys keep tree order. As in HTCondor, under autoregroup the root goes last, whatever its key.
[[nodiscard]] GroupOrder order_groups(const GroupTree& tree, std::span<const GroupSortInputs> sort_inputs,
                                      const classad::Expr& sort_expr, classad::Evaluator& evaluator);

}  // namespace parley::accounting
