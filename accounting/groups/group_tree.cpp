#include "accounting/groups/group_tree.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <set>
#include <utility>

#include "config/partitions.hpp"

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

bool flag_of(const config::Configuration& configuration, const std::string& knob, const std::string& group) {
  const auto own = configuration.optional_boolean(knob + "_" + group);
  return own ? *own : configuration.boolean(knob);
}

bool has_quota_in_a_partition(const config::Configuration& configuration, const std::string& group) {
  return std::ranges::any_of(config::partition_names(configuration), [&](const std::string& partition) {
    return configuration.text(fmt::format("{}.GROUP_QUOTA_{}", partition, group)) ||
           configuration.text(fmt::format("{}.GROUP_QUOTA_DYNAMIC_{}", partition, group));
  });
}

/// The partition's own lines replace both of the plain ones.
void read_quota_in(std::string_view partition, const config::Configuration& view, Group& group) {
  const std::string fixed_knob = "GROUP_QUOTA_" + group.name;
  const std::string dynamic_knob = "GROUP_QUOTA_DYNAMIC_" + group.name;
  const auto is_own = [&](const std::string& knob) { return config::overrides(view, partition, knob); };
  const bool inherits =
      partition == config::kDefaultPartition && !is_own(fixed_knob) && !is_own(dynamic_knob);
  const auto read = [&](const std::string& knob) {
    return inherits || is_own(knob) ? view.optional_real(knob) : std::nullopt;
  };
  const auto fixed = read(fixed_knob);
  group.is_static = fixed.has_value();
  group.setting = fixed ? *fixed : read(dynamic_knob).value_or(0);
}

Group read_group(const config::Configuration& configuration, const std::string& name, GroupId parent,
                 std::vector<Diagnostic>& warnings) {
  const auto fixed = configuration.optional_real("GROUP_QUOTA_" + name);
  const auto setting = fixed ? fixed : configuration.optional_real("GROUP_QUOTA_DYNAMIC_" + name);
  if (!setting && !has_quota_in_a_partition(configuration, name)) {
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
          .accepts_surplus = flag_of(configuration, "GROUP_ACCEPT_SURPLUS", name),
          .autoregroup = flag_of(configuration, "GROUP_AUTOREGROUP", name),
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

GroupTree GroupTree::in_partition(const config::Configuration& view, std::string_view partition) const {
  GroupTree tree = *this;
  tree.any_surplus_ = view.boolean("GROUP_ACCEPT_SURPLUS");
  tree.any_autoregroup_ = view.boolean("GROUP_AUTOREGROUP");
  for (Group& group : std::span{tree.groups_}.subspan(1)) {
    read_quota_in(partition, view, group);
    tree.any_surplus_ |= group.accepts_surplus = flag_of(view, "GROUP_ACCEPT_SURPLUS", group.name);
    tree.any_autoregroup_ |= group.autoregroup = flag_of(view, "GROUP_AUTOREGROUP", group.name);
  }
  return tree;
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
