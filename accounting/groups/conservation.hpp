#pragma once

#include <algorithm>
#include <cmath>

// For assertions that dividing an amount neither makes nor loses any of it.
namespace parley::accounting {

/// Ads can claim any weight, even an infinite one. Sums of such amounts prove nothing, so they are not
/// checked.
[[nodiscard]] inline bool is_ordinary_amount(double amount) {
  return amount >= 0 && amount <= 1e100;
}

[[nodiscard]] inline bool equal_but_for_rounding(double sum_of_parts, double whole) {
  return std::abs(sum_of_parts - whole) <= 1e-9 * std::max(1.0, whole);
}

}  // namespace parley::accounting
