#include <algorithm>
#include <map>

#include "negotiator/cli/simulation/study_tables.hpp"
#include "negotiator/html/chart.hpp"
#include "negotiator/html/document.hpp"

namespace parley::cli {
namespace {

using web::Html;

/// Grey for what really happened.
std::string_view colour_of(const Study::Side& side, const Study& study) {
  if (side.run == nullptr) return "s6";
  return !study.change.empty() && &side == &study.sides.back() ? "s1" : "s0";
}

Html table_html(const StudyTable& table, const Study& study, bool with_bars) {
  Html rows;
  for (const std::string_view heading : table.headings) rows += Html{"<th>{}</th>", heading};
  rows = Html{"<tr>{}{}</tr>\n", rows, with_bars ? Html{"<th>Mean wait</th>"} : Html{}};
  const double longest = std::ranges::max(table.rows, {}, &StudyTable::Row::mean_wait).mean_wait;
  for (const StudyTable::Row& row : table.rows) {
    Html cells;
    for (const std::string& cell : row.cells) cells += Html{"<td>{}</td>", cell};
    if (with_bars)
      cells += Html{"<td><svg>{}</svg></td>",
                    web::bar(colour_of(study.sides[row.side], study), row.mean_wait, longest)};
    rows += Html{"<tr class='{}'>{}</tr>\n", row.cells.front().empty() ? "more" : "", cells};
  }
  return web::card(table.title, Html{"<div class='wide'><table>{}</table></div>", rows});
}

/// A chart for each side. They share their axes, and a group has the same colour in all.
Html charts(std::string_view title, const Study& study, std::vector<double> simulation::Figures::* values) {
  const auto [start, step, steps] = study.timeline;
  std::vector<std::int64_t> times(steps);
  std::ranges::generate(times, [time = start - step, step]() mutable { return time += step; });
  std::map<std::string, double> use;
  double top = 0;
  for (const Study::Side& side : study.sides) {
    std::vector<double> heights(steps);
    for (const simulation::Figures& group : side.summary.groups) {
      use[group.name] += group.weight_seconds;
      std::ranges::transform(heights, group.*values, heights.begin(), std::plus{});
    }
    top = std::max(top, std::ranges::max(heights));
  }
  Html all;
  for (const Study::Side& side : study.sides) {
    std::vector<web::Series> series;
    for (const auto& [name, total] : use) {
      const auto group = std::ranges::find(side.summary.groups, name, &simulation::Figures::name);
      series.push_back(
          {name, group != side.summary.groups.end() ? *group.*values : std::vector<double>(steps)});
    }
    std::ranges::sort(series, {}, [&](const web::Series& each) {
      return std::pair{-use.at(each.name), std::string_view{each.name}};
    });
    const std::string label = fmt::format("{}, {}", title, side.label);
    all += web::card(label, web::stacked_chart(label, times, std::move(series), {.least_top = top}));
  }
  return Html{"<div class='runs'>{}</div>\n", all};
}

}  // namespace

std::string study_page(const Study& study) {
  Html header{"<h1>Parley</h1><span>A simulation</span>"};
  for (const std::string& line : introduction(study)) header += web::note(line);
  Html content = charts("Slot weight in use", study, &simulation::Figures::use_by_step);
  content += charts("Jobs waiting", study, &simulation::Figures::waiting_by_step);
  const std::vector<StudyTable> tables = breakdowns(study, SIZE_MAX);
  content += table_html(tables.front(), study, true);
  content += table_html(overview(study), study, false);
  Html remarks;
  for (const std::string& line : closing_remarks(study)) remarks += Html{"<p>{}</p>", line};
  if (!remarks.text().empty()) content += web::card("Left out and assumed", remarks);
  for (const StudyTable& table : std::span{tables}.subspan(1)) content += table_html(table, study, true);
  content += web::note(
      "Use is the mean slot weight from the first submission to the last end. A wait lasts from a job's "
      "submission to its first start, and 95th is its 95th percentile. The charts' time zone is " +
      web::time_text(study.timeline.start, "%Z."));
  return web::document("simulation", Html{"<header>{}</header>", header}, content);
}

}  // namespace parley::cli
