#pragma once

#include <algorithm>
#include <cstddef>
#include <string>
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
  // The database keeps these two for the latest cycle only.
  double dominant_share = 0;
  std::vector<ResourceFigures> resources{};

  /// True if it wants slots and has none, or if its use is at least 1 below both its demand and its
  /// allocation.
  [[nodiscard]] bool starved() const {
    return (requested > 0 && in_use <= 0) || in_use + 1 <= std::min(requested, allocated);
  }

  friend bool operator==(const GroupFigures&, const GroupFigures&) = default;
};

}  // namespace parley::accounting
