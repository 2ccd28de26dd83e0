#include "negotiator/cli/group_tree_text.hpp"

#include <map>
#include <string_view>
#include <vector>

#include "negotiator/cli/table.hpp"

namespace parley::cli {
namespace {

using accounting::GroupFigures;
using Children = std::map<std::string_view, std::vector<const GroupFigures*>>;

void add_subtree(Table& table, const GroupFigures& group, Children& children, const std::string& prefix,
                 const std::string& child_prefix) {
  table.add_row({prefix + group.name.substr(group.name.rfind('.') + 1), number_text(group.quota),
                 number_text(group.requested), number_text(group.allocated), number_text(group.in_use),
                 number_text(group.sort_key), std::to_string(group.place + 1),
                 group.starved() ? "starved" : ""});
  const auto own_children = children.extract(group.name);
  if (own_children.empty()) return;
  for (const GroupFigures* child : own_children.mapped()) {
    const bool last = child == own_children.mapped().back();
    add_subtree(table, *child, children, child_prefix + (last ? "└ " : "├ "),
                child_prefix + (last ? "  " : "│ "));
  }
}

}  // namespace

std::string group_tree_text(std::span<const GroupFigures> groups) {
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

}  // namespace parley::cli
