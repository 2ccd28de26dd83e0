#pragma once

#include <algorithm>
#include <cstddef>
#include <string>
#include <string_view>
#include <vector>

namespace parley::accounting {

/// One resource of a group after a cycle, in the ads' units. Subgroups count only in `available`.
struct ResourceFigures {
  std::string name{};  ///< In lower case.
  double allocated = 0;
  double available = 0;
  double pending = 0;
  double reserved = 0;
  double preempted_seconds = 0;  ///< Of all cycles so far.

  [[nodiscard]] bool is_wanted() const { return allocated > 0 || pending > 0; }

  friend bool operator==(const ResourceFigures&, const ResourceFigures&) = default;
};

/// A group's cap on one resource, in the ads' units.
struct CapFigures {
  std::string resource{};  ///< In lower case.
  double limit = 0;
  double held = 0;  ///< By the group and its subgroups, after the cycle.

  friend bool operator==(const CapFigures&, const CapFigures&) = default;
};

/// A group's figures in one cycle, in slot weight. Subgroups count only in `subtree_quota`.
struct GroupFigures {
  std::string name{};
  std::string parent{};  ///< Empty for the root.
  double setting = 0;    ///< The configured quota: see Group::setting.
  bool is_static = false;
  bool accepts_surplus = false;
  bool autoregroup = false;
  double quota = 0;
  double subtree_quota = 0;
  double requested = 0;
  double allocated = 0;  ///< In the first round, like `sort_key` and `place`.
  double sort_key = 0;
  std::size_t place = 0;  ///< In the negotiation order, from 0.
  double claimed = 0;     ///< Use as the slot ads showed it.
  double in_use = 0;      ///< Use after the cycle's matches.
  std::size_t matches = 0;
  /// It got a slot from allocate_remainders() in the last round, or has no demand. Either way it goes to the
  /// back of the queue for such slots.
  bool got_remainder_slot = false;
  // The database keeps these for the latest cycle only.
  double dominant_share = 0;
  std::vector<ResourceFigures> resources{};
  std::vector<CapFigures> caps{};

  /// Whether it wants slots and has none, or holds at least 1 less than both its demand and `due`.
  [[nodiscard]] bool lacks(double due) const {
    return (requested > 0 && in_use <= 0) || in_use + 1 <= std::min(requested, due);
  }
  [[nodiscard]] bool starved() const { return lacks(std::min(allocated, quota)); }
  [[nodiscard]] bool is_over_quota() const {
    constexpr double kRounding = 1e-6;
    return in_use > quota + kRounding;
  }
  /// Empty for neither.
  [[nodiscard]] std::string_view tag() const {
    return starved() ? "starved" : is_over_quota() ? "over quota" : "";
  }

  friend bool operator==(const GroupFigures&, const GroupFigures&) = default;
};

// For wherever those figures are shown.
inline constexpr std::string_view kAllocatedMeaning =
    "Allocated is what the cycle set aside for a group: its quota, as far as it has demand, and its part of "
    "the surplus that other groups left.";
inline constexpr std::string_view kStarvedMeaning =
    "A group is starved if it wants slots and has none, or if it holds less than each of its quota, its "
    "demand and its allocation, by 1 or more.";
inline constexpr std::string_view kOverQuotaMeaning =
    "A group is over quota if it holds more than its quota, as it may with surplus or autoregroup.";

/// A partition in one cycle, in its own slot weight.
struct PartitionFigures {
  std::string name{};
  std::size_t slots = 0;
  std::string weight{};                ///< Its SLOT_WEIGHT; empty if it goes by the pool's ordinary weight.
  std::vector<GroupFigures> groups{};  ///< In tree order. They have no resources and no caps.

  friend bool operator==(const PartitionFigures&, const PartitionFigures&) = default;
};

/// Whether a partition's table need show the group.
[[nodiscard]] inline bool takes_part(const GroupFigures& group) {
  return group.subtree_quota > 0 || group.requested > 0 || group.in_use > 0;
}

}  // namespace parley::accounting
