#pragma once

#include <cassert>
#include <cstdint>
#include <map>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "classad/ascii.hpp"
#include "config/configuration.hpp"

namespace parley::accounting {

/// A group's place in tree order: breadth first, siblings by name.
using GroupId = std::uint32_t;
inline constexpr GroupId kRoot = 0;
inline constexpr std::string_view kRootName = "<none>";

struct Group {
  std::string name;
  GroupId parent = kRoot;  ///< The root is its own parent.
  std::vector<GroupId> children{};
  double setting = 0;  ///< Slot weight if `is_static`, else a fraction of the parent.
  bool is_static = false;
  bool accepts_surplus = false;
  bool autoregroup = false;
  double priority_factor = 0;  ///< 0 if it has none.
};

class GroupTree {
 public:
  /// The root alone.
  GroupTree();
  /// Adds a warning for each name that it ignores, and for each group without a quota.
  GroupTree(const config::Configuration& configuration, std::vector<Diagnostic>& warnings);

  /// The same groups, with the quotas and the surplus that they have in a partition. `view` is from
  /// Configuration::for_partition().
  [[nodiscard]] GroupTree in_partition(const config::Configuration& view, std::string_view partition) const;

  [[nodiscard]] std::span<const Group> groups() const { return groups_; }
  [[nodiscard]] std::size_t size() const { return groups_.size(); }
  [[nodiscard]] const Group& operator[](GroupId id) const {
    assert(id < groups_.size());
    return groups_[id];
  }
  [[nodiscard]] std::optional<GroupId> find(std::string_view name) const;
  /// As in HTCondor, "a.b.ada@d" is in a.b if that group exists, else in a, else in the root.
  [[nodiscard]] GroupId group_of(std::string_view submitter) const;
  /// Whether `inner` is `outer` or lies below it.
  [[nodiscard]] bool contains(GroupId outer, GroupId inner) const {
    // In tree order a parent has a lower id than its children.
    while (inner > outer) inner = groups_[inner].parent;
    return inner == outer;
  }

  /// As if GROUP_QUOTA_<group> had this value.
  void set_static_quota(GroupId id, double quota) {
    groups_[id].setting = quota;
    groups_[id].is_static = true;
  }

  // Whether GROUP_ACCEPT_SURPLUS, or GROUP_AUTOREGROUP, is true without a suffix or for any group but the
  // root.
  [[nodiscard]] bool any_surplus() const { return any_surplus_; }
  [[nodiscard]] bool any_autoregroup() const { return any_autoregroup_; }

 private:
  void add(Group group);

  std::vector<Group> groups_;
  std::map<std::string, GroupId, ascii::ILess> ids_;
  bool any_surplus_ = false;
  bool any_autoregroup_ = false;
};

}  // namespace parley::accounting
