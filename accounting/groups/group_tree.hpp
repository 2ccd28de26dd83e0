#pragma once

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
  GroupId parent = kRoot;  ///< The root is its own.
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
  /// Adds to `warnings` what it leaves out or doubts.
  GroupTree(const config::Configuration& configuration, std::vector<Diagnostic>& warnings);

  [[nodiscard]] std::span<const Group> groups() const { return groups_; }
  [[nodiscard]] std::size_t size() const { return groups_.size(); }
  [[nodiscard]] const Group& operator[](GroupId id) const { return groups_[id]; }
  [[nodiscard]] std::optional<GroupId> find(std::string_view name) const;
  [[nodiscard]] GroupId group_of(std::string_view submitter) const;
  /// Whether `inner` is `outer` or lies below it.
  [[nodiscard]] bool contains(GroupId outer, GroupId inner) const {
    while (inner > outer) inner = groups_[inner].parent;
    return inner == outer;
  }

  /// Whether the plain knob or any group but the root has it.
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
