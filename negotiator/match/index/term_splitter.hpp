#pragma once

#include "negotiator/match/index/formula.hpp"

namespace parley::match {

struct Split {
  Formula formula;
  const Expr* after_guard = nullptr;  ///< The caller makes Formula::after_guard from this.
  Lookups lookups;
  /// Two splits that have the same structure can share one formula.
  Key structure;
};

[[nodiscard]] Split split_into_terms(const Expr& expr, const Formulas::Holder& holder,
                                     Dependencies& dependencies);

}  // namespace parley::match
