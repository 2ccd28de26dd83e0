#include "negotiator/pages/pages.hpp"

#include <algorithm>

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

constexpr double kSecondsOfHour = 3600;

Html date_field(const UsageQuestion& question, const char* name, std::string_view label) {
  const auto given = question.link.query.find(name);
  const std::string value = given == question.link.query.end() ? "" : given->second;
  // A browser's date field would drop a month or a time of day.
  const bool is_day = value.empty() || value == records::day_text(records::parse_date(value).value_or(0));
  return Html{"<label>{} <input type='{}' name='{}' value='{}'></label>", label, is_day ? "date" : "text",
              name, value};
}

Html usage_form(const Visit& visit, const UsageQuestion& question) {
  const auto option = [](std::string_view value, std::string_view text, bool is_chosen) {
    return Html{"<option value='{}'{}>{}</option>", value, is_chosen ? " selected" : "", text};
  };
  Html partitions;
  for (const accounting::PartitionFigures& each : visit.report.partitions)
    partitions += option(each.name, "partition " + each.name, ascii::iequals(each.name, question.partition));
  if (!visit.report.partitions.empty())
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

Html use_against_quota(const UsageRow& row) {
  return quota_bar({.quota = row.quota, .in_use = row.subtree_weight});
}

Html usage_table(const Visit& visit, const accounting::UsageReport& report, UsageBy by) {
  const bool of_groups = by == UsageBy::group;
  std::vector<const UsageRow*> rows;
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
        use_against_quota(*row),
        plain(figure(row->subtree_weight / kSecondsOfHour)),
        percent(total > 0 ? std::optional{row->subtree_weight / total} : std::nullopt, is_estimate),
        plain(figure(row->quota / kSecondsOfHour)),
        percent(row->fraction_of_quota(), is_estimate)};
    for (const auto& [resource, amount] : row->subtree_resources)
      cells.push_back(plain(figure(amount * cycle::readable_unit(resource).size / kSecondsOfHour)));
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
Html period_table(const Visit& visit, const UsageQuestion& question, const records::UsagePart& whole,
                  CalendarUnit unit) {
  Table table{{{"", Table::Kind::word},
               {"Weight-hours"},
               {"Of the pool"},
               {"Use against the pool's weight", Table::Kind::bar},
               {"", Table::Kind::text}}};
  for (const auto& [name, usage, report] :
       read_series(visit.store(), whole, unit, UsageBy::group, question.partition)) {
    const auto pool = std::ranges::find(report.rows, accounting::kRootName, &UsageRow::group);
    if (pool == report.rows.end()) continue;
    const Link link = question.link.with("since", records::day_text(start_of(unit, usage.first)))
                          .with("until", records::day_text(start_of(unit, usage.first, 1)));
    table.add_row(
        {link.around(name), link.around(pool->subtree_weight / kSecondsOfHour),
         percent(pool->fraction_of_quota(), report.fraction_in_gaps > 0), use_against_quota(*pool),
         report.fraction_in_gaps > 0
             ? Html{"<span class='note'>no cycle ran for {:.3g}% of it</span>", report.fraction_in_gaps * 100}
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
            usage_form(visit, question)};
  if (usage.totals.empty()) {
    page.content += Html{"<section><p class='answer'>No use is recorded in that period.</p></section>"};
    return page;
  }
  constexpr std::int64_t kLongestByDay = std::int64_t{62} * 86'400;
  const CalendarUnit unit = question.per.value_or(
      usage.last - usage.first > kLongestByDay ? CalendarUnit::month : CalendarUnit::day);
  const std::string_view unit_name = unit == CalendarUnit::day ? "day" : "month";
  const Link csv{"usage.csv", question.link.query};
  page.content += Html{
      "<p class='answer'>From {} to {}, jobs held <b>{}</b> weight-hours.</p>{}<p class='links'>{}{}{}</p>",
      records::time_text(usage.first),
      records::time_text(usage.last),
      figure(total_weight(whole.report) / kSecondsOfHour),
      caveats(whole),
      csv.around("Download as CSV"),
      csv.with("per", "day").around("CSV by day"),
      csv.with("per", "month").around("CSV by month")};
  page.content += Html{"<div class='solo'>{}</div>",
                       card("Mean slot weight in use",
                            weight_chart(visit, {usage.first, usage.last, question.partition}, true))};
  page.content += card(question.by == UsageBy::group ? "By group" : "By submitter",
                       usage_table(visit, whole.report, question.by));
  page.content += card(fmt::format("By {}", unit_name), period_table(visit, question, whole, unit));
  return page;
}

}  // namespace parley::web
