#include "negotiator/html/chart.hpp"

#include <algorithm>
#include <cassert>
#include <cmath>
#include <functional>

#include "negotiator/html/document.hpp"
#include "negotiator/process/format_time.hpp"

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

Html axes(double top, std::int64_t first, std::int64_t last, bool in_utc) {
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
  constexpr std::int64_t kWeek = 604'800;
  const char* const pattern = last - first < 600 ? "%H:%M:%S" : last - first < kWeek ? "%b %d %H:%M" : "%F";
  const auto label = [&](double x, std::string_view anchor, std::int64_t time) {
    html += Html{"<text x='{}' y='{}' text-anchor='{}'>{}</text>", x, kBottom + 16, anchor,
                 format_time(time, pattern, in_utc)};
  };
  label(kLeft, "start", first);
  label((kLeft + kRight) / 2, "middle", first + ((last - first) / 2));
  label(kRight, "end", last);
  return html;
}

/// A part of the time axis.
using Stretch = accounting::Gap;

/// Places times and values in the picture.
struct Plot {
  Stretch whole;
  double top;

  [[nodiscard]] double x(std::int64_t time) const {
    return std::lerp(kLeft, kRight,
                     static_cast<double>(time - whole.first) / static_cast<double>(whole.last - whole.first));
  }
  [[nodiscard]] double y(double value) const { return std::lerp(kBottom, kTop, value / top); }
};

/// What the gaps leave of `whole`, in order. A single cycle between two gaps is a stretch without length.
std::vector<Stretch> seen_stretches(Stretch whole, std::vector<Stretch> gaps) {
  std::ranges::sort(gaps, {}, &Stretch::first);
  std::vector<Stretch> seen;
  for (const Stretch& gap : gaps) {
    if (gap.last <= whole.first || gap.first >= whole.last) continue;
    if (gap.first >= whole.first) seen.push_back({whole.first, gap.first});
    whole.first = gap.last;
  }
  if (whole.first <= whole.last) seen.push_back(whole);
  return seen;
}

/// The outline of one series in one stretch. Its first and last values there are held to the stretch's ends.
Html outline(const Plot& plot, Stretch stretch, std::span<const std::int64_t> times,
             std::span<const double> values) {
  constexpr double kLeastWidth = 2;
  const std::size_t end = std::ranges::upper_bound(times, stretch.last) - times.begin();
  const std::size_t begin =
      std::min<std::size_t>(std::ranges::lower_bound(times, stretch.first) - times.begin(), end - 1);
  const double left = plot.x(stretch.first);
  const double right = std::max(plot.x(stretch.last), left + kLeastWidth);
  Html points{"{:.4g},{} ", left, kBottom};
  const auto add_point = [&](double x, std::size_t i) {
    points += Html{"{:.1f},{:.1f} ", std::max(x, left), plot.y(values[i])};
  };
  if (plot.x(times[begin]) > left) add_point(left, begin);
  for (std::size_t i = begin; i < end; ++i) add_point(plot.x(times[i]), i);
  if (plot.x(times[end - 1]) < right) add_point(right, end - 1);
  return Html{"{}{:.4g},{}", points, right, kBottom};
}

/// Shades what lies between the stretches.
Html shaded_gaps(const Plot& plot, std::vector<Stretch> seen) {
  seen.push_back({plot.whole.last, plot.whole.last});
  Html shades;
  std::int64_t start = plot.whole.first;
  for (const auto& [first, last] : seen) {
    if (first > start)
      shades += Html{"<rect class='gap' x='{:.1f}' y='{}' width='{:.1f}' height='{}'/>", plot.x(start), kTop,
                     plot.x(first) - plot.x(start), kBottom - kTop};
    start = last;
  }
  return shades;
}

}  // namespace

Html stacked_chart(std::string_view label, std::span<const std::int64_t> times, std::vector<Series> series,
                   const ChartOptions& options) {
  assert(std::ranges::is_sorted(times));
  if (times.empty() || times.front() == times.back()) return note("The chart appears after a few cycles.");
  if (series.size() > kColours + 1)
    series[kColours].name = fmt::format("{} others", series.size() - kColours);
  for (; series.size() > kColours + 1; series.pop_back()) add(series[kColours].values, series.back().values);

  std::vector<double> heights(times.size());
  for (Series& each : series) {
    add(heights, each.values);
    each.values = heights;
  }
  const Plot plot{{times.front(), times.back()},
                  axis_top(std::max(options.least_top, std::ranges::max(heights)))};
  const std::vector<Stretch> seen = seen_stretches(plot.whole, options.gaps);
  Html areas;
  Html legend;
  for (std::size_t i = 0; i < series.size(); ++i) {
    Html own;
    for (const Stretch& stretch : seen)
      own += Html{"<polygon class='s{}' points='{}'><title>{}</title></polygon>", i,
                  outline(plot, stretch, times, series[i].values), series[i].name};
    // Each area reaches down to the axis, so it is drawn behind the areas below it.
    areas = Html{"{}{}", own, areas};
    legend += swatch(fmt::format("s{}", i), series[i].name);
  }
  const Html gaps = shaded_gaps(plot, seen);
  if (!gaps.text().empty()) legend += swatch("gap", "no cycle ran");
  return Html{
      "<svg class='chart' viewBox='0 0 540 150' role='img' aria-label='{}'>{}{}{}</svg>"
      "<div class='legend'>{}</div>",
      label,
      gaps,
      axes(plot.top, times.front(), times.back(), options.in_utc),
      areas,
      legend};
}

Html bar(std::string_view style, double part, double whole) {
  if (part <= 0 || whole <= 0) return {};
  return Html{"<rect class='{}' width='{:.1f}%' height='100%' rx='2'/>", style, 100 * part / whole};
}

Html swatch(std::string_view style, std::string_view name) {
  return Html{"<span><svg>{}</svg>{}</span>", bar(style, 1, 1), name};
}

}  // namespace parley::web
