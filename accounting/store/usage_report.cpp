#include "accounting/store/usage_report.hpp"

#include <algorithm>
#include <ctime>

#include "accounting/groups/group_tree.hpp"

namespace parley::accounting {
namespace {

/// Goes by the name, because the group may no longer be configured. The root's parent is the empty name.
std::string parent_of(const std::string& group) {
  const std::size_t dot = group.rfind('.');
  if (dot != std::string::npos) return group.substr(0, dot);
  return group == kRootName ? "" : std::string{kRootName};
}

double& in_subtree(UsageRow& row, const std::string& resource) {
  return resource == kWeight ? row.subtree_weight : row.subtree_resources[resource];
}

double fraction_in_gaps(const Usage& usage) {
  if (usage.gaps.empty()) return 0;
  if (usage.totals.empty()) return 1;
  std::int64_t seconds = 0;
  for (const Gap& gap : usage.gaps) seconds += gap.last - gap.first;
  const std::int64_t span =
      std::max(usage.last, usage.gaps.back().last) - std::min(usage.first, usage.gaps.front().first);
  return static_cast<double>(seconds) / static_cast<double>(span);
}

}  // namespace

UsageReport report_usage(const Usage& usage, UsageBy by, std::set<std::string> resources) {
  UsageReport report{.rows = {}, .resources = std::move(resources)};
  report.fraction_in_gaps = fraction_in_gaps(usage);
  std::map<std::string, UsageRow, ascii::ILess> groups;
  std::map<std::pair<std::string, std::string>, UsageRow> submitters;
  const auto group_row = [&](const std::string& name) -> UsageRow& {
    return groups.try_emplace(name, UsageRow{name}).first->second;
  };
  for (const auto& [group, submitter, resource, amount] : usage.totals) {
    if (resource == kQuota) {
      group_row(group).quota += amount;
      continue;
    }
    UsageRow& row =
        by == UsageBy::group
            ? group_row(group)
            : submitters.try_emplace({submitter, group}, UsageRow{group, submitter}).first->second;
    if (resource != kWeight) report.resources.insert(resource);
    (resource == kWeight ? row.weight : row.resources[resource]) += amount;
    in_subtree(row, resource) += amount;
    for (std::string above = parent_of(group); !above.empty(); above = parent_of(above))
      in_subtree(group_row(above), resource) += amount;
  }
  if (by == UsageBy::group) {
    for (const Holding& cap : usage.caps) group_row(cap.group).caps[cap.resource] += cap.amount;
    for (auto& [name, row] : groups) report.rows.push_back(std::move(row));
  }
  for (auto& [names, row] : submitters) {
    row.quota = group_row(row.group).quota;
    report.rows.push_back(std::move(row));
  }
  for (UsageRow& row : report.rows) {
    row.is_seen = report.fraction_in_gaps < 1;
    for (const std::string& resource : report.resources) {
      row.resources.try_emplace(resource, 0);
      row.subtree_resources.try_emplace(resource, 0);
    }
  }
  return report;
}

std::int64_t start_of(CalendarUnit unit, std::int64_t moment, int later) {
  const std::time_t time = moment;
  std::tm parts{};
  gmtime_r(&time, &parts);
  parts.tm_hour = parts.tm_min = parts.tm_sec = 0;
  if (unit == CalendarUnit::month) parts.tm_mday = 1;
  (unit == CalendarUnit::month ? parts.tm_mon : parts.tm_mday) += later;
  return timegm(&parts);
}

}  // namespace parley::accounting
