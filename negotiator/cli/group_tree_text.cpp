#include "negotiator/cli/group_tree_text.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <map>
#include <ranges>
#include <set>
#include <string_view>
#include <vector>

#include "negotiator/cli/table.hpp"
#include "negotiator/cycle/model/wording.hpp"

namespace parley::cli {
namespace {

using accounting::GroupFigures;
using Children = std::map<std::string_view, std::vector<const GroupFigures*>>;

void add_subtree(Table& table, const GroupFigures& group, Children& children, const std::string& prefix,
                 const std::string& child_prefix) {
  table.add_row({prefix + group.name.substr(group.name.rfind('.') + 1), number_text(group.quota),
                 number_text(group.requested), number_text(group.allocated), number_text(group.in_use),
                 number_text(group.sort_key), std::to_string(group.place + 1), std::string{group.tag()}});
  const auto own_children = children.extract(group.name);
  if (own_children.empty()) return;
  for (const GroupFigures* child : own_children.mapped()) {
    const bool last = child == own_children.mapped().back();
    add_subtree(table, *child, children, child_prefix + (last ? "└ " : "├ "),
                child_prefix + (last ? "  " : "│ "));
  }
}

/// With the groups above them.
std::vector<GroupFigures> taking_part(std::span<const GroupFigures> groups) {
  std::set<std::string_view> parents;
  std::vector<GroupFigures> shown;
  for (const GroupFigures& group : groups | std::views::reverse) {
    if (!takes_part(group) && !parents.contains(group.name) && !group.parent.empty()) continue;
    parents.insert(group.parent);
    shown.push_back(group);
  }
  std::ranges::reverse(shown);
  return shown;
}

std::string tree_table(std::span<const GroupFigures> groups) {
  Children children;
  for (const GroupFigures& group : groups) children[group.parent].push_back(&group);
  Table table{{{"Group", Table::Align::left},
               {"Quota"},
               {"Demand"},
               {"Allocated"},
               {"In use"},
               {"Sort key"},
               {"Order"},
               {"", Table::Align::left}}};
  for (const GroupFigures& group : groups) {
    if (group.parent.empty()) add_subtree(table, group, children, "", "");
  }
  return table.text();
}

}  // namespace

std::string group_tree_text(std::span<const GroupFigures> groups) {
  std::string meanings{accounting::kAllocatedMeaning};
  if (std::ranges::any_of(groups, &GroupFigures::starved))
    meanings.append(" ").append(accounting::kStarvedMeaning);
  return tree_table(groups) + "\n" + paragraph("", meanings);
}

std::string partitions_text(std::span<const accounting::PartitionFigures> partitions) {
  std::string text;
  for (const auto& [name, slots, weight, groups] : partitions) {
    const std::string heading = fmt::format("Partition {}: {}{}{}", name, cycle::count_text(slots, "slot"),
                                            weight.empty() ? "" : ", weighed by ", weight);
    text += "\n" + paragraph("", heading) + (slots > 0 ? "\n" + tree_table(taking_part(groups)) : "");
  }
  return text;
}

}  // namespace parley::cli
