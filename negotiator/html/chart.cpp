#include "negotiator/html/chart.hpp"

#include <algorithm>
#include <cassert>
#include <cmath>
#include <functional>

#include "negotiator/html/document.hpp"

namespace parley::web {
namespace {

constexpr std::size_t kColours = 6;
constexpr double kLeft = 56;
constexpr double kRight = 536;
constexpr double kTop = 8;
constexpr double kBottom = 128;

void add(std::vector<double>& sums, const std::vector<double>& values) {
  assert(sums.size() == values.size());
  std::ranges::transform(sums, values, sums.begin(), std::plus{});
}

/// The top of the axis: at least `value`, and such that it and its half make round labels.
double axis_top(double value) {
  if (!(value > 0)) return 1;
  const double step = std::pow(10, std::floor(std::log10(value / 2)));
  return std::ceil(value / 2 / step) * step * 2;
}

Html axes(double top, std::int64_t first, std::int64_t last) {
  Html html;
  for (const double part : {0.0, 0.5, 1.0}) {
    const double y = std::lerp(kBottom, kTop, part);
    html +=
        Html{"<line x1='{0}' x2='{1}' y1='{2}' y2='{2}'/><text x='{3}' y='{4}' text-anchor='end'>{5}</text>",
             kLeft,
             kRight,
             y,
             kLeft - 6,
             y + 4,
             figure(top * part)};
  }
  const char* const pattern = last - first < 600 ? "%H:%M:%S" : "%b %d %H:%M";
  const auto label = [&](double x, std::string_view anchor, std::int64_t time) {
    html += Html{"<text x='{}' y='{}' text-anchor='{}'>{}</text>", x, kBottom + 16, anchor,
                 time_text(time, pattern)};
  };
  label(kLeft, "start", first);
  label((kLeft + kRight) / 2, "middle", first + ((last - first) / 2));
  label(kRight, "end", last);
  return html;
}

}  // namespace

Html stacked_chart(std::string_view label, std::span<const std::int64_t> times, std::vector<Series> series,
                   double least_top) {
  if (times.empty() || std::ranges::min(times) == std::ranges::max(times))
    return note("The chart appears after a few cycles.");
  const auto [first, last] = std::ranges::minmax(times);
  if (series.size() > kColours + 1)
    series[kColours].name = fmt::format("{} others", series.size() - kColours);
  for (; series.size() > kColours + 1; series.pop_back()) add(series[kColours].values, series.back().values);

  std::vector<double> heights(times.size());
  for (Series& each : series) {
    add(heights, each.values);
    each.values = heights;
  }
  const double top = axis_top(std::max(least_top, std::ranges::max(heights)));
  Html areas;
  Html legend;
  for (std::size_t i = 0; i < series.size(); ++i) {
    Html points;
    for (std::size_t t = 0; t < times.size(); ++t) {
      const double elapsed = static_cast<double>(times[t] - first) / static_cast<double>(last - first);
      points += Html{"{:.1f},{:.1f} ", std::lerp(kLeft, kRight, elapsed),
                     std::lerp(kBottom, kTop, series[i].values[t] / top)};
    }
    // Each area reaches down to the axis, so it is drawn behind the areas below it.
    areas = Html{"<polygon class='s{0}' points='{1},{2} {3}{4},{2}'><title>{5}</title></polygon>{6}",
                 i,
                 kLeft,
                 kBottom,
                 points,
                 kRight,
                 series[i].name,
                 areas};
    legend += swatch(fmt::format("s{}", i), series[i].name);
  }
  return Html{
      "<svg class='chart' viewBox='0 0 540 150' role='img' aria-label='{}'>{}{}</svg>"
      "<div class='legend'>{}</div>",
      label, axes(top, first, last), areas, legend};
}

Html bar(std::string_view style, double part, double whole) {
  if (part <= 0 || whole <= 0) return {};
  return Html{"<rect class='{}' width='{:.1f}%' height='100%' rx='2'/>", style, 100 * part / whole};
}

Html swatch(std::string_view style, std::string_view name) {
  return Html{"<span><svg>{}</svg>{}</span>", bar(style, 1, 1), name};
}

}  // namespace parley::web
