#pragma once

#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "accounting/store/usage_history.hpp"
#include "negotiator/html/html.hpp"

namespace parley::web {

struct Series {
  std::string name;
  std::vector<double> values;  ///< One for each time.
};

struct ChartOptions {
  double least_top = 0;  ///< The axis reaches at least this.
  /// The times in which nothing was seen. They may overlap, and come in any order.
  std::vector<accounting::Gap> gaps{};
  bool in_utc = false;
};

/// Draws the series stacked over the times, which never fall. Those after the sixth are added up and shown as
/// one.
[[nodiscard]] Html stacked_chart(std::string_view label, std::span<const std::int64_t> times,
                                 std::vector<Series> series, const ChartOptions& options = {});
/// A bar that fills the fraction `part / whole` of its `svg` element.
[[nodiscard]] Html bar(std::string_view style, double part, double whole);
/// An entry of a legend.
[[nodiscard]] Html swatch(std::string_view style, std::string_view name);

}  // namespace parley::web
