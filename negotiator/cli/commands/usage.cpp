#include <fmt/format.h>

#include <iomanip>
#include <limits>
#include <sstream>

#include "accounting/store/store.hpp"
#include "accounting/store/usage_report.hpp"
#include "negotiator/cli/commands/commands.hpp"
#include "negotiator/cli/database_option.hpp"
#include "negotiator/cli/date_option.hpp"
#include "negotiator/cli/json_output.hpp"
#include "negotiator/cli/table.hpp"
#include "negotiator/cycle/report/units.hpp"
#include "negotiator/process/printable.hpp"

namespace parley::cli {
namespace {

using accounting::UsageBy;
using accounting::UsageReport;
using accounting::UsageRow;

constexpr double kHour = 3600;

const std::string& name_of(const UsageRow& row) {
  return row.submitter.empty() ? row.group : row.submitter;
}

std::string quota_table(const UsageReport& report, UsageBy by) {
  const bool groups = by == UsageBy::group;
  Table table{{{groups ? "Group" : "Submitter", Table::Align::left},
               {"Weight"},
               {groups ? "With subgroups" : ""},
               {groups ? "Quota" : "Group's quota"},
               {"Of quota"}}};
  for (const UsageRow& row : report.rows) {
    const auto fraction = row.fraction_of_quota();
    table.add_row(
        {name_of(row), number_text(row.weight / kHour), groups ? number_text(row.subtree_weight / kHour) : "",
         number_text(row.quota / kHour),
         fraction ? fmt::format("{}{:.0f}%", report.fraction_in_gaps > 0 ? "~" : "", *fraction * 100) : "-"});
  }
  return table.text();
}

std::string resource_table(const UsageReport& report, std::span<const std::string> resources) {
  std::vector<std::string> headings;
  for (const std::string& resource : resources)
    headings.push_back(resource + (cycle::base_unit(resource).name == "bytes" ? " GB" : ""));
  std::vector<Table::Column> columns{{"", Table::Align::left}};
  for (const std::string& heading : headings) columns.push_back({heading});
  Table table{columns};
  for (const UsageRow& row : report.rows) {
    if (row.weight == 0 &&
        std::ranges::all_of(row.resources, [](const auto& each) { return each.second == 0; }))
      continue;
    std::vector<std::string> cells{name_of(row)};
    for (const std::string& resource : resources)
      cells.push_back(number_text(row.resources.at(resource) * cycle::readable_unit(resource).size / kHour));
    table.add_row(std::move(cells));
  }
  return table.text();
}

/// The latest few.
std::string gaps_text(std::span<const accounting::Gap> gaps) {
  constexpr std::size_t kListed = 5;
  std::string text;
  if (gaps.size() > kListed) text = fmt::format("Gaps: {}; the latest follow\n", gaps.size());
  for (const auto& [first, last] : gaps.last(std::min(gaps.size(), kListed)))
    text += fmt::format("Gap: Parley did not run from {} to {}\n", time_text(first), time_text(last));
  return text;
}

void print_text(const accounting::Usage& usage, const UsageReport& report, UsageBy by) {
  if (report.rows.empty())
    return fmt::print("No usage is recorded in that period.\n{}", gaps_text(usage.gaps));
  fmt::print("Hours from {} to {}\n\n{}", time_text(usage.first), time_text(usage.last),
             quota_table(report, by));
  constexpr std::size_t kPerTable = 5;
  const std::vector<std::string> resources{report.resources.begin(), report.resources.end()};
  for (std::size_t first = 0; first < resources.size(); first += kPerTable) {
    fmt::print("\n{}", resource_table(report, std::span{resources}.subspan(
                                                  first, std::min(kPerTable, resources.size() - first))));
  }
  if (!usage.gaps.empty()) fmt::print("\n{}", gaps_text(usage.gaps));
  if (report.fraction_in_gaps > 0) {
    fmt::print("~ An estimate: the use in {:.3g}% of the time was not seen\n", report.fraction_in_gaps * 100);
  }
}

/// A spreadsheet would run a cell that begins like a formula.
std::string csv_text(std::string_view text) {
  const std::string safe = printable(text);
  std::ostringstream cell;
  cell << std::quoted((safe.find_first_of("=+-@") == 0 ? "'" : "") + safe, '"', '"');
  return cell.str();
}

void print_csv(const UsageReport& report) {
  fmt::print("name,group,weight_seconds,subtree_weight_seconds,quota_seconds,fraction_of_quota");
  for (const std::string& resource : report.resources) fmt::print(",{}_seconds", resource);
  fmt::print(",fraction_in_gaps");
  for (const UsageRow& row : report.rows) {
    const auto fraction = row.fraction_of_quota();
    fmt::print("\n{},{},{},{},{},{}", csv_text(name_of(row)), csv_text(row.group), row.weight,
               row.subtree_weight, row.quota, fraction ? fmt::to_string(*fraction) : "");
    for (const auto& [resource, amount] : row.resources) fmt::print(",{}", amount);
    fmt::print(",{}", report.fraction_in_gaps);
  }
  fmt::print("\n");
}

Json usage_json(const accounting::Usage& usage, const UsageReport& report, std::string_view by) {
  Json rows = Json::array();
  for (const UsageRow& row : report.rows) {
    const auto fraction = row.fraction_of_quota();
    rows.push_back({{"name", name_of(row)},
                    {"group", row.group},
                    {"weight_seconds", row.weight},
                    {"subtree_weight_seconds", row.subtree_weight},
                    {"quota_seconds", row.quota},
                    {"fraction_of_quota", fraction ? Json(*fraction) : Json{}},
                    {"resource_seconds", row.resources}});
  }
  Json gaps = Json::array();
  for (const auto& [first, last] : usage.gaps) gaps.push_back({{"first", first}, {"last", last}});
  const auto moment = [&](std::int64_t epoch) { return usage.totals.empty() ? Json{} : Json(epoch); };
  return {{"by", by},
          {"first", moment(usage.first)},
          {"last", moment(usage.last)},
          {"estimated", usage.estimated},
          {"gaps", gaps},
          {"fraction_in_gaps", report.fraction_in_gaps},
          {"usage", rows}};
}

int run_usage(const Arguments& arguments) {
  const std::string by_name = ascii::lower(arguments.value("by").value_or("group"));
  if (by_name != "group" && by_name != "submitter") throw UsageError{"--by needs group or submitter"};
  if (arguments.has("csv") && arguments.has("json")) throw UsageError{"choose --csv or --json"};
  const std::int64_t since = date_option(arguments, "since").value_or(0);
  const std::int64_t until =
      date_option(arguments, "until").value_or(std::numeric_limits<std::int64_t>::max());
  if (until <= since) throw UsageError{"the period is empty: it ends at the start of --until"};

  const UsageBy by = by_name == "group" ? UsageBy::group : UsageBy::submitter;
  const accounting::Usage usage =
      accounting::Store::open_for_reading(database_path(arguments)).usage(since, until);
  const UsageReport report = report_usage(usage, by);
  if (usage.estimated)
    warn("the period cuts through a stored hour, day or month, whose usage is taken as even");
  if (arguments.has("json")) {
    print_json(usage_json(usage, report, by_name));
  } else if (arguments.has("csv")) {
    if (!usage.gaps.empty()) warn("the period has gaps, in which Parley did not run; --json lists them");
    print_csv(report);
  } else {
    print_text(usage, report, by);
  }
  return 0;
}

}  // namespace

Command usage_command() {
  return {.name = "usage",
          .operands = "",
          .summary = "Report who held how much in a period",
          .options = {kDatabaseOption,
                      kConfigOption,
                      kLocalNameOption,
                      {"since", "DATE", "The start, in UTC: 2026-03, 2026-03-01, 2026-03-01T14:00"},
                      {"until", "DATE", "The end, which is not included"},
                      {"by", "WHAT", "group (the default) or submitter"},
                      {"csv", "", "Print CSV"},
                      {"json", "", "Print JSON"}},
          .run = run_usage};
}

}  // namespace parley::cli
