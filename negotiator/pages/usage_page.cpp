#include "negotiator/pages/pages.hpp"

#include <algorithm>
#include <map>
#include <set>

#include "negotiator/cycle/report/units.hpp"
#include "negotiator/html/table.hpp"
#include "negotiator/pages/group_rows.hpp"
#include "negotiator/pages/history_cards.hpp"
#include "negotiator/pages/parts.hpp"
#include "negotiator/pages/usage_question.hpp"
#include "negotiator/records/dates.hpp"

namespace parley::web {
namespace {

using accounting::CalendarUnit;
using accounting::UsageBy;
using accounting::UsageRow;

Html date_field(const UsageQuestion& question, const char* name, std::string_view label) {
  const auto given = question.link.query.find(name);
  const std::string value = given == question.link.query.end() ? "" : given->second;
  // A browser's date field would drop a month or a time of day.
  const bool is_day = value.empty() || value == records::day_text(records::parse_date(value).value_or(0));
  return Html{"<label>{} <input type='{}' name='{}' value='{}'></label>", label, is_day ? "date" : "text",
              name, value};
}

Html usage_form(const Visit& visit, const UsageQuestion& question, const accounting::Usage& usage) {
  const auto option = [](std::string_view value, std::string_view text, bool is_chosen) {
    return Html{"<option value='{}'{}>{}</option>", value, is_chosen ? " selected" : "", text};
  };
  Html partitions;
  std::set<std::string> names = usage.partitions;
  for (const accounting::PartitionFigures& each : visit.report.partitions)
    names.insert(ascii::lower(each.name));
  for (const std::string& name : names)
    partitions += option(name, "partition " + name, ascii::iequals(name, question.partition));
  if (!names.empty())
    partitions = Html{"<select name='partition' aria-label='Partition'>{}{}</select>",
                      option("", "whole pool", false), partitions};
  const std::int64_t now = visit.report.now;
  Html periods;
  const auto offer = [&](std::string_view text, std::int64_t since, std::int64_t until = 0) {
    const Link link = question.link.with("since", records::day_text(since))
                          .with("until", until > 0 ? records::day_text(until) : "");
    periods += choice(link, text, link.query == question.link.query);
  };
  offer("Last 7 days", start_of(CalendarUnit::day, now, -6));
  offer("Last 30 days", start_of(CalendarUnit::day, now, -29));
  offer("This month", start_of(CalendarUnit::month, now));
  offer("Last month", start_of(CalendarUnit::month, now, -1), start_of(CalendarUnit::month, now));
  offer("Last 12 whole months", start_of(CalendarUnit::month, now, -12), start_of(CalendarUnit::month, now));
  offer("All time", 0);
  return Html{
      "<form action='usage'>{}{}<select name='by' "
      "aria-label='Rows'>{}{}</select>{}<button>Show</button></form><p class='links'>{}</p>",
      date_field(question, "since", "From"),
      date_field(question, "until", "to the start of"),
      option("group", "by group", false),
      option("submitter", "by submitter", question.by == UsageBy::submitter),
      partitions,
      periods};
}

double total_weight(const accounting::UsageReport& report) {
  double weight = 0;
  for (const UsageRow& row : report.rows) weight += row.weight;
  return weight;
}

Html percent(std::optional<double> fraction, bool is_estimate) {
  return fraction ? Html{"{}{:.0f}%", is_estimate ? "~" : "", *fraction * 100} : Html{};
}

Html usage_table(const Visit& visit, const accounting::UsageReport& report, UsageBy by) {
  const bool of_groups = by == UsageBy::group;
  std::vector<const UsageRow*> rows;
  rows.reserve(report.rows.size());
  for (const UsageRow& row : report.rows) rows.push_back(&row);
  if (!of_groups)
    std::ranges::sort(rows, {}, [](const UsageRow* row) { return std::pair{-row->weight, row}; });
  std::vector<Table::Column> columns{{of_groups ? "Group" : "Submitter", Table::Kind::text},
                                     {"Use against quota", Table::Kind::bar},
                                     {"Weight-hours"},
                                     {"Of all use"},
                                     {of_groups ? "Quota" : "Group's quota"},
                                     {"Of quota"}};
  for (const std::string& resource : report.resources)
    columns.push_back({resource + std::string{cycle::readable_unit(resource).name}});
  Table table{columns};
  const double total = total_weight(report);
  const bool is_estimate = report.fraction_in_gaps > 0;
  const Excerpt excerpt = Excerpt::page_of(rows.size(), visit.request);
  for (const UsageRow* row : excerpt.of(rows)) {
    const std::string& name = records::name_of(*row);
    const bool has_page =
        of_groups ? visit.last.find_group(name).has_value() : visit.last.submitters.contains(name);
    std::vector<Html> cells{
        !has_page   ? plain(name)
        : of_groups ? group_link(name)
                    : submitter_link(name),
        quota_bar({.quota = row->quota, .in_use = row->subtree_weight}),
        plain(figure(row->subtree_weight / kHour)),
        percent(total > 0 ? std::optional{row->subtree_weight / total} : std::nullopt, is_estimate),
        plain(figure(row->quota / kHour)),
        percent(row->fraction_of_quota(), is_estimate)};
    for (const auto& [resource, amount] : row->subtree_resources)
      cells.push_back(plain(figure(amount * cycle::readable_unit(resource).size / kHour)));
    table.add_row(cells);
  }
  return Html{
      "{}{}{}", table.html(), excerpt.links,
      note(fmt::format(
          "Amounts are in hours: holding a slot weight of 8 for half an hour makes 4 weight-hours, and the "
          "quota and the resources count alike. "
          "The upright mark is the quota.{}",
          of_groups ? " A group's figures include its subgroups, so <none> is the whole pool." : ""))};
}

/// The days or months of the period, each leading to a report of its own.
Html period_table(std::span<const accounting::WeightStep> steps, std::span<const accounting::Gap> gaps,
                  CalendarUnit unit, const Link& report) {
  struct Sums {
    double held = 0;
    double offered = 0;
    std::int64_t seconds = 0;
    std::int64_t in_gaps = 0;
  };
  std::map<std::int64_t, Sums> periods;
  for (const accounting::WeightStep& step : steps) {
    Sums& sums = periods[start_of(unit, step.first)];
    sums.held += step.held();
    sums.offered += step.offered;
    sums.seconds += step.last - step.first;
    for (const auto& [first, last] : gaps)
      sums.in_gaps += std::max<std::int64_t>(0, std::min(last, step.last) - std::max(first, step.first));
  }
  Table table{{{"", Table::Kind::word},
               {"Weight-hours"},
               {"Of the pool"},
               {"Use against the pool's weight", Table::Kind::bar},
               {"", Table::Kind::text}}};
  for (const auto& [start, sums] : periods) {
    const std::string day = records::day_text(start);
    const Link link = report.with("since", day).with("until", records::day_text(start_of(unit, start, 1)));
    const double unseen = static_cast<double>(sums.in_gaps) / static_cast<double>(sums.seconds);
    table.add_row(
        {link.around(unit == CalendarUnit::day ? day : day.substr(0, day.rfind('-'))),
         link.around(sums.held / kHour),
         percent(sums.offered > 0 ? std::optional{sums.held / sums.offered} : std::nullopt, unseen > 0),
         quota_bar({.quota = sums.offered, .in_use = sums.held}),
         unseen > 0 ? Html{"<span class='note'>no cycle ran for {:.3g}% of it</span>", unseen * 100}
                    : Html{}});
  }
  return table.html();
}

Html caveats(const records::UsagePart& whole) {
  Html html;
  if (whole.report.fraction_in_gaps > 0) {
    html += Html{
        "<p class='problem warning'>No cycle ran for {:.3g}% of this period. What was held before each gap "
        "is counted as if it had gone on, so the figures are estimates, marked with ~.</p>",
        whole.report.fraction_in_gaps * 100};
  }
  if (whole.usage.estimated)
    html += note("The period cuts through a stored hour, day or month, whose use is taken as even.");
  return html;
}

}  // namespace

Page usage_page(const Visit& visit) {
  const UsageQuestion question{visit.request, visit.report.now};
  const records::UsagePart whole = question.read_whole(visit.store());
  const accounting::Usage& usage = whole.usage;
  Page page{question.partition.empty() ? "Use of the pool" : "Use of partition " + question.partition,
            usage_form(visit, question, usage)};
  if (usage.totals.empty()) {
    page.content += Html{"<section><p class='answer'>No use is recorded in that period.</p></section>"};
    return page;
  }
  const std::int64_t length = usage.last - usage.first;
  const auto steps =
      visit.store().weight_trend({usage.first, usage.last, question.partition}, length > 8 * kDay);
  const bool has_months =
      std::ranges::any_of(steps, [](const auto& step) { return step.last - step.first > kDay; });
  const CalendarUnit unit =
      has_months ? CalendarUnit::month
                 : question.per.value_or(length > 62 * kDay ? CalendarUnit::month : CalendarUnit::day);
  const Link csv{"usage.csv", question.link.query};
  page.content += Html{
      "<p class='answer'>From {} to {}, jobs held <b>{}</b> weight-hours.</p>{}<p class='links'>{}{}{}</p>",
      records::time_text(usage.first),
      records::time_text(usage.last),
      figure(total_weight(whole.report) / kHour),
      caveats(whole),
      csv.around("Download as CSV"),
      csv.with("per", "day").around("CSV by day"),
      csv.with("per", "month").around("CSV by month")};
  page.content += Html{
      "<div class='solo'>{}</div>",
      card("Mean slot weight in use", weight_chart(steps, {.gaps = usage.gaps, .in_utc = true}, visit.last))};
  page.content += card(question.by == UsageBy::group ? "By group" : "By submitter",
                       usage_table(visit, whole.report, question.by));
  page.content += card(unit == CalendarUnit::day ? "By day" : "By month",
                       period_table(steps, usage.gaps, unit, question.link));
  return page;
}

}  // namespace parley::web
