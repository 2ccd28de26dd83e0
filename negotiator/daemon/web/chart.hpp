#pragma once

#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "negotiator/daemon/web/html.hpp"

namespace parley::web {

struct Series {
  std::string name;
  std::vector<double> values;  ///< One for each time.
};

/// The series stacked over time. Past the sixth they are shown as one.
[[nodiscard]] Html stacked_chart(std::string_view label, std::span<const std::int64_t> times,
                                 std::vector<Series> series);
/// A bar within an `svg` element, as long as `part` is of `whole`.
[[nodiscard]] Html bar(std::string_view style, double part, double whole);
/// An entry of a legend.
[[nodiscard]] Html swatch(std::string_view style, std::string_view name);

}  // namespace parley::web
