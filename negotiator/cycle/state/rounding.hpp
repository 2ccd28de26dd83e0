#pragma once

#include <algorithm>
#include <cmath>

namespace parley::cycle {

/// Shares and penalties are sums and quotients, so what should be equal can differ in the last bits.
[[nodiscard]] inline bool nearly_equal(double a, double b) {
  return a == b || std::abs(a - b) <= 1e-9 * std::min(std::abs(a), std::abs(b));
}

[[nodiscard]] inline bool clearly_less(double a, double b) {
  return a < b && !nearly_equal(a, b);
}

}  // namespace parley::cycle
