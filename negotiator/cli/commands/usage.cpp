#include <fmt/format.h>

#include "accounting/store/store.hpp"
#include "accounting/store/usage_report.hpp"
#include "negotiator/cli/commands/commands.hpp"
#include "negotiator/cli/database_option.hpp"
#include "negotiator/cli/date_option.hpp"
#include "negotiator/cli/json_output.hpp"
#include "negotiator/cli/table.hpp"
#include "negotiator/cycle/report/units.hpp"
#include "negotiator/records/usage_parts.hpp"

namespace parley::cli {
namespace {

using accounting::CalendarUnit;
using accounting::UsageBy;
using accounting::UsageReport;
using accounting::UsageRow;
using records::name_of;
using records::UsagePart;

constexpr double kHour = 3600;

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

std::string resource_table(const UsageReport& report, UsageBy by, std::span<const std::string> resources) {
  std::vector<std::string> headings;
  for (const std::string& resource : resources)
    headings.push_back(resource + (cycle::base_unit(resource).name == "bytes" ? " GB" : ""));
  std::vector<Table::Column> columns{{by == UsageBy::group ? "With subgroups" : "", Table::Align::left}};
  for (const std::string& heading : headings) columns.push_back({heading});
  Table table{columns};
  for (const UsageRow& row : report.rows) {
    if (row.subtree_weight == 0 &&
        std::ranges::all_of(row.subtree_resources, [](const auto& each) { return each.second == 0; }))
      continue;
    std::vector<std::string> cells{name_of(row)};
    for (const std::string& resource : resources)
      cells.push_back(
          number_text(row.subtree_resources.at(resource) * cycle::readable_unit(resource).size / kHour));
    table.add_row(std::move(cells));
  }
  return table.text();
}

/// Empty if no group has a cap.
std::string cap_table(const UsageReport& report) {
  Table table{{{"With subgroups", Table::Align::left}, {"Resource", Table::Align::left}, {"Held"}, {"Cap"}}};
  bool any = false;
  for (const UsageRow& row : report.rows) {
    for (const auto& [resource, cap] : row.caps) {
      const cycle::Unit unit = cycle::readable_unit(resource);
      const auto held = row.subtree_resources.find(resource);
      table.add_row({row.group, resource + std::string{unit.name},
                     number_text(held != row.subtree_resources.end() ? held->second * unit.size / kHour : 0),
                     number_text(cap * unit.size / kHour)});
      any = true;
    }
  }
  return any ? "\n" + table.text() : "";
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
    fmt::print("\n{}", resource_table(report, by,
                                      std::span{resources}.subspan(
                                          first, std::min(kPerTable, resources.size() - first))));
  }
  fmt::print("{}", cap_table(report));
  if (!usage.gaps.empty()) fmt::print("\n{}", gaps_text(usage.gaps));
  if (report.fraction_in_gaps > 0) {
    fmt::print("~ An estimate: the use in {:.3g}% of the time was not seen\n", report.fraction_in_gaps * 100);
  }
}

/// `head` is what the object begins with.
Json usage_json(Json head, const UsagePart& part) {
  const accounting::Usage& usage = part.usage;
  Json rows = Json::array();
  for (const UsageRow& row : part.report.rows) {
    const auto fraction = row.fraction_of_quota();
    rows.push_back({{"name", name_of(row)},
                    {"group", row.group},
                    {"weight_seconds", row.weight},
                    {"subtree_weight_seconds", row.subtree_weight},
                    {"quota_seconds", row.quota},
                    {"fraction_of_quota", fraction ? Json(*fraction) : Json{}},
                    {"resource_seconds", row.resources},
                    {"subtree_resource_seconds", row.subtree_resources},
                    {"cap_seconds", row.caps}});
  }
  Json gaps = Json::array();
  for (const auto& [first, last] : usage.gaps) gaps.push_back({{"first", first}, {"last", last}});
  const auto moment = [&](std::int64_t epoch) { return usage.totals.empty() ? Json{} : Json(epoch); };
  head.update({{"first", moment(usage.first)},
               {"last", moment(usage.last)},
               {"estimated", usage.estimated},
               {"gaps", gaps},
               {"fraction_in_gaps", part.report.fraction_in_gaps},
               {"usage", rows}});
  return head;
}

std::optional<CalendarUnit> unit_option(const Arguments& arguments) {
  if (!arguments.has("per")) return std::nullopt;
  const std::string name = ascii::lower(arguments.required("per"));
  if (name != "day" && name != "month") throw UsageError{"--per needs day or month"};
  return name == "day" ? CalendarUnit::day : CalendarUnit::month;
}

int run_usage(const Arguments& arguments) {
  const std::string by_name = ascii::lower(arguments.value("by").value_or("group"));
  if (by_name != "group" && by_name != "submitter")
    throw UsageError{"--by needs group or submitter; --per takes day or month"};
  if (arguments.has("csv") && arguments.has("json")) throw UsageError{"choose --csv or --json"};
  const UsageBy by = by_name == "group" ? UsageBy::group : UsageBy::submitter;
  const std::optional<CalendarUnit> unit = unit_option(arguments);
  const Period period = period_option(arguments);

  const auto store = accounting::Store::open_for_reading(database_path(arguments));
  const std::string partition = arguments.value("partition").value_or("");
  const accounting::Usage usage = store.usage(period.since, period.until, partition);
  if (!partition.empty() && usage.totals.empty()) {
    warn(fmt::format("that period has no record of a partition '{}'{}{}", partition,
                     usage.partitions.empty() ? "" : "; it has ", fmt::join(usage.partitions, ", ")));
  }
  const UsagePart whole{"", usage, report_usage(usage, by)};
  const std::vector<UsagePart> parts =
      unit ? read_series(store, whole, *unit, by, partition) : std::vector{whole};
  if (std::ranges::any_of(parts, [](const UsagePart& part) { return part.usage.estimated; }))
    warn("the period cuts through a stored hour, day or month, whose usage is taken as even");
  if (arguments.has("json")) {
    Json answer = usage_json({{"by", by_name}}, whole);
    answer["partition"] = partition.empty() ? Json{} : Json(partition);
    answer["partitions"] = usage.partitions;
    if (unit) {
      Json& series = answer["series"] = Json::array();
      for (const UsagePart& part : parts) series.push_back(usage_json({{"period", part.name}}, part));
    }
    print_json(answer);
  } else if (arguments.has("csv")) {
    if (!usage.gaps.empty()) warn("the period has gaps, in which Parley did not run; --json lists them");
    fmt::print("{}", usage_csv(parts, whole.report.resources, unit.has_value()));
  } else {
    if (parts.empty()) print_text(usage, whole.report, by);
    for (const UsagePart& part : parts) {
      if (&part != parts.data()) fmt::print("\n");
      print_text(part.usage, part.report, by);
    }
    if (partition.empty() && !usage.partitions.empty()) {
      fmt::print("\n{}",
                 paragraph("", fmt::format("This is the whole pool. --partition shows one of these: {}.",
                                           fmt::join(usage.partitions, ", "))));
    }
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
                      kSinceOption,
                      kUntilOption,
                      {"by", "WHAT", "group (the default) or submitter"},
                      {"partition", "NAME", "Only this partition, in its own slot weight"},
                      {"per", "UNIT", "Give a series, by day or by month"},
                      {"csv", "", "Print CSV"},
                      {"json", "", "Print JSON"}},
          .run = run_usage};
}

}  // namespace parley::cli
