#include "accounting/groups/group_tree.hpp"

#include <fmt/core.h>

#include <set>
#include <utility>

namespace parley::accounting {
namespace {

using Names = std::set<std::string, ascii::ILess>;
using NamesByParent = std::map<std::string, std::vector<std::string>, ascii::ILess>;

constexpr std::string_view kGroupNamesKnob = "GROUP_NAMES";

Names listed_names(const config::Configuration& configuration, std::vector<Diagnostic>& warnings) {
  Names names;
  for (const std::string& name : configuration.list(kGroupNamesKnob)) {
    if (ascii::iequals(name, kRootName)) {
      warnings.push_back(configuration.diagnostic(
          kGroupNamesKnob, fmt::format("GROUP_NAMES: {} is the root and need not be listed", name),
          "remove it"));
    } else if (!names.insert(name).second) {
      warnings.push_back(configuration.diagnostic(
          kGroupNamesKnob, fmt::format("GROUP_NAMES: {} is listed more than once", name),
          "remove the repeat"));
    }
  }
  return names;
}

/// Each group's children by name. A group is left out if one of its ancestors is not named.
NamesByParent link_names(const config::Configuration& configuration, std::vector<Diagnostic>& warnings) {
  NamesByParent children;
  // A parent sorts before its children, so it has its entry by the time that they look for it.
  for (const std::string& name : listed_names(configuration, warnings)) {
    const auto dot = name.rfind('.');
    const std::string parent = name.substr(0, dot);
    if (dot == std::string::npos) {
      children[std::string{kRootName}].push_back(name);
    } else if (children.contains(parent) && !ascii::iequals(parent, kRootName)) {
      children[parent].push_back(name);
    } else {
      warnings.push_back(configuration.diagnostic(
          kGroupNamesKnob,
          fmt::format("GROUP_NAMES: {} is ignored, because its parent '{}' is not a group", name, parent),
          fmt::format("add {} to the list", parent)));
      continue;
    }
    children.try_emplace(name);
  }
  return children;
}

Group read_group(const config::Configuration& configuration, const std::string& name, GroupId parent,
                 std::vector<Diagnostic>& warnings) {
  const auto flag = [&](const std::string& knob) {
    const auto own = configuration.optional_boolean(knob + "_" + name);
    return own ? *own : configuration.boolean(knob);
  };
  const auto fixed = configuration.optional_real("GROUP_QUOTA_" + name);
  const auto setting = fixed ? fixed : configuration.optional_real("GROUP_QUOTA_DYNAMIC_" + name);
  if (!setting) {
    // The knob to set is on no line yet, so the warning points at the list of groups.
    Diagnostic warning =
        configuration.diagnostic(kGroupNamesKnob, fmt::format("group {} has no quota", name),
                                 fmt::format("set GROUP_QUOTA_{0} or GROUP_QUOTA_DYNAMIC_{0}", name));
    warning.knob = "GROUP_QUOTA_" + name;
    warnings.push_back(std::move(warning));
  }
  return {.name = name,
          .parent = parent,
          .setting = setting.value_or(0),
          .is_static = fixed.has_value(),
          .accepts_surplus = flag("GROUP_ACCEPT_SURPLUS"),
          .autoregroup = flag("GROUP_AUTOREGROUP"),
          .priority_factor = configuration.optional_real("GROUP_PRIO_FACTOR_" + name).value_or(0)};
}

}  // namespace

GroupTree::GroupTree()
    : groups_{{.name = std::string{kRootName}, .accepts_surplus = true}},
      ids_{{std::string{kRootName}, kRoot}} {}

GroupTree::GroupTree(const config::Configuration& configuration, std::vector<Diagnostic>& warnings)
    : GroupTree{} {
  any_surplus_ = configuration.boolean("GROUP_ACCEPT_SURPLUS");
  any_autoregroup_ = configuration.boolean("GROUP_AUTOREGROUP");
  NamesByParent children = link_names(configuration, warnings);
  for (GroupId parent = kRoot; parent < groups_.size(); ++parent) {
    for (const std::string& name : children[groups_[parent].name]) {
      add(read_group(configuration, name, parent, warnings));
    }
  }
}

void GroupTree::add(Group group) {
  const auto id = static_cast<GroupId>(groups_.size());
  any_surplus_ |= group.accepts_surplus;
  any_autoregroup_ |= group.autoregroup;
  ids_.emplace(group.name, id);
  groups_[group.parent].children.push_back(id);
  groups_.push_back(std::move(group));
}

std::optional<GroupId> GroupTree::find(std::string_view name) const {
  const auto found = ids_.find(name);
  return found != ids_.end() ? std::optional{found->second} : std::nullopt;
}

GroupId GroupTree::group_of(std::string_view submitter) const {
  const std::string_view path = submitter.substr(0, submitter.rfind('@'));
  GroupId deepest = kRoot;
  for (auto dot = path.find('.'); dot != std::string_view::npos; dot = path.find('.', dot + 1)) {
    const auto group = find(path.substr(0, dot));
    if (!group) break;
    deepest = *group;
  }
  return deepest;
}

}  // namespace parley::accounting
