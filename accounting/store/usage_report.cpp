#include "accounting/store/usage_report.hpp"

#include <algorithm>

#include "accounting/groups/group_tree.hpp"

namespace parley::accounting {
namespace {

/// Goes by the name, because the group may no longer be configured. The root's parent is the empty name.
std::string parent_of(const std::string& group) {
  const std::size_t dot = group.rfind('.');
  if (dot != std::string::npos) return group.substr(0, dot);
  return group == kRootName ? "" : std::string{kRootName};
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

UsageReport report_usage(const Usage& usage, UsageBy by) {
  UsageReport report;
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
    if (resource != kWeight) {
      row.resources[*report.resources.insert(resource).first] += amount;
      continue;
    }
    row.weight += amount;
    row.subtree_weight += amount;
    for (std::string above = parent_of(group); !above.empty(); above = parent_of(above))
      group_row(above).subtree_weight += amount;
  }
  if (by == UsageBy::group) {
    for (auto& [name, row] : groups) report.rows.push_back(std::move(row));
  }
  for (auto& [names, row] : submitters) {
    row.quota = group_row(row.group).quota;
    report.rows.push_back(std::move(row));
  }
  for (UsageRow& row : report.rows) {
    row.is_seen = report.fraction_in_gaps < 1;
    for (const std::string& resource : report.resources) row.resources.try_emplace(resource, 0);
  }
  return report;
}

}  // namespace parley::accounting
