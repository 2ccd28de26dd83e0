#pragma once

#include <array>
#include <cmath>
#include <string_view>
#include <utility>

namespace parley::cycle {

/// What counts against a limit, and the parts of it that run no job.
struct Held {
  using Part = double Held::*;

  double total = 0;
  double pending = 0;   ///< For matches of earlier cycles that the slot ads do not show yet.
  double matched = 0;   ///< What the jobs that this cycle matched will use.
  double blocked = 0;   ///< The rest of the partitionable slots that those matches are charged for.
  double reserved = 0;  ///< Kept for jobs that wait.

  /// The claims that the slot ads show, less those that this cycle preempts.
  [[nodiscard]] double in_use() const {
    constexpr double kRounding = 1e-9;
    const double rest = total - pending - matched - blocked - reserved;
    return std::abs(rest) < kRounding ? 0 : rest;
  }
};

/// The parts under the names that programs see.
[[nodiscard]] inline std::array<std::pair<std::string_view, double>, 5> figures_of(const Held& held) {
  return {{{"in_use", held.in_use()},
           {"pending", held.pending},
           {"matched", held.matched},
           {"blocked", held.blocked},
           {"reserved", held.reserved}}};
}

}  // namespace parley::cycle
