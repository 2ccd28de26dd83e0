#pragma once

#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "negotiator/html/html.hpp"

namespace parley::web {

struct Series {
  std::string name;
  std::vector<double> values;  ///< One for each time.
};

/// Draws the series stacked over time. Those after the sixth are added up and shown as one. The axis
/// reaches at least `least_top`.
[[nodiscard]] Html stacked_chart(std::string_view label, std::span<const std::int64_t> times,
                                 std::vector<Series> series, double least_top = 0);
/// A bar that fills the fraction `part / whole` of its `svg` element.
[[nodiscard]] Html bar(std::string_view style, double part, double whole);
/// An entry of a legend.
[[nodiscard]] Html swatch(std::string_view style, std::string_view name);

}  // namespace parley::web
