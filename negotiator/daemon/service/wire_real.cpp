#include "negotiator/daemon/service/wire_real.hpp"

#include <fmt/core.h>

#include <cmath>

#include "classad/literal_text.hpp"

namespace parley::daemon {

double as_typed(double received) {
  constexpr int kDigitsKept = 10;
  const double size = std::abs(received);
  for (int digits = 0; digits < kDigitsKept && std::isfinite(size); ++digits) {
    const double rounded = classad::real_value(fmt::format("{:.{}e}", size, digits)).as_real();
    if (std::abs(rounded - size) <= size * 0x1p-30) return std::copysign(rounded, received);
  }
  return received;
}

}  // namespace parley::daemon
