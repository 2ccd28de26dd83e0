#pragma once

#include "negotiator/match/index/formula.hpp"

namespace parley::match {

struct Split {
  Formula formula;
  const Expr* unless_guard = nullptr;  ///< What Formula::unless_guard is to be made from.
  Readings readings;
  /// Equal for two splits only if one formula serves for both.
  Key structure;
};

[[nodiscard]] Split split_into_terms(const Expr& expr, const Formulas::Holder& holder,
                                     Dependencies& dependencies);

}  // namespace parley::match
