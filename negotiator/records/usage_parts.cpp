#include "negotiator/records/usage_parts.hpp"

#include <fmt/format.h>

#include <iomanip>
#include <sstream>

#include "negotiator/process/printable.hpp"
#include "negotiator/records/dates.hpp"

namespace parley::records {
namespace {

using accounting::CalendarUnit;
using accounting::UsageBy;
using accounting::UsageRow;

/// A spreadsheet would run a cell that begins like a formula.
std::string csv_text(std::string_view text) {
  const std::string safe = printable(text);
  std::ostringstream cell;
  cell << std::quoted((safe.find_first_of("=+-@") == 0 ? "'" : "") + safe, '"', '"');
  return cell.str();
}

}  // namespace

std::vector<UsagePart> read_series(const accounting::Store& store, const UsagePart& whole, CalendarUnit unit,
                                   UsageBy by, std::string_view partition) {
  const std::size_t name_length =
      std::string_view{unit == CalendarUnit::day ? "YYYY-MM-DD" : "YYYY-MM"}.size();
  std::vector<UsagePart> series;
  for (std::int64_t start = whole.usage.first, end = 0; start < whole.usage.last; start = end) {
    end = std::min(start_of(unit, start, 1), whole.usage.last);
    if (end <= start) break;  // No calendar goes that far.
    const accounting::Usage usage = store.usage(start, end, partition);
    if (usage.totals.empty()) continue;
    series.push_back(
        {time_text(start).substr(0, name_length), usage, report_usage(usage, by, whole.report.resources)});
  }
  return series;
}

std::string usage_csv(std::span<const UsagePart> parts, const std::set<std::string>& resources,
                      bool is_series) {
  std::string text;
  const auto out = std::back_inserter(text);
  fmt::format_to(out, "{}name,group,weight_seconds,subtree_weight_seconds,quota_seconds,fraction_of_quota",
                 is_series ? "period," : "");
  for (const std::string& resource : resources) fmt::format_to(out, ",{}_seconds", resource);
  fmt::format_to(out, ",fraction_in_gaps");
  for (const std::string& resource : resources) fmt::format_to(out, ",subtree_{}_seconds", resource);
  for (const auto& [period, usage, report] : parts) {
    for (const UsageRow& row : report.rows) {
      const auto fraction = row.fraction_of_quota();
      fmt::format_to(out, "\n{}{},{},{},{},{},{}", is_series ? period + "," : "", csv_text(name_of(row)),
                     csv_text(row.group), row.weight, row.subtree_weight, row.quota,
                     fraction ? fmt::to_string(*fraction) : "");
      for (const auto& [resource, amount] : row.resources) fmt::format_to(out, ",{}", amount);
      fmt::format_to(out, ",{}", report.fraction_in_gaps);
      for (const auto& [resource, amount] : row.subtree_resources) fmt::format_to(out, ",{}", amount);
    }
  }
  return text + "\n";
}

}  // namespace parley::records
