#pragma once

#include <algorithm>
#include <cmath>
#include <span>
#include <string>
#include <vector>

#include "negotiator/cycle/state/pool_resources.hpp"

namespace parley::cycle {

/// The largest fraction that some amounts are of the pool's totals.
class DominantShare {
 public:
  DominantShare() = default;

  /// Counts the resources in `names`, or all if it is empty; but none of which the pool has nothing.
  DominantShare(const PoolResources& resources, const Amounts& totals, std::span<const std::string> names) {
    for (std::size_t i = 0; i < totals.size(); ++i) {
      const auto is_it = [&](const std::string& name) {
        return classad::Name{name} == resources.list()[i].name;
      };
      if (totals[i] > 0 && (names.empty() || std::ranges::any_of(names, is_it)))
        counted_.push_back({i, totals[i]});
    }
  }

  [[nodiscard]] double operator()(const Amounts& amounts) const {
    return of_each([&](std::size_t resource) { return amounts[resource]; });
  }

  [[nodiscard]] double of_each(const auto& amount_of) const {
    constexpr double kMax = 1e100;
    double share = 0;
    for (const auto& [resource, total] : counted_) share = std::max(share, amount_of(resource) / total);
    return std::min(share, kMax);
  }

 private:
  struct Counted {
    std::size_t resource;
    double total;
  };
  std::vector<Counted> counted_;
};

}  // namespace parley::cycle
