#pragma once

#include <cstdint>
#include <optional>
#include <set>
#include <span>
#include <tuple>
#include <vector>

#include "negotiator/cycle/placement/cycle_parts.hpp"

namespace parley::cycle {

/// What a group's quota leaves for its own submitters.
[[nodiscard]] double own_weight(const CycleState& cycle, GroupId group);

/// Hierarchical dominant-resource fairness: groups, a node for each group's own submitters, and submitters.
/// It names the submitter that is furthest behind.
class ShareTree {
 public:
  /// `active` are the submitters that still have a job to try.
  ShareTree(const CycleState& cycle, std::span<const SubmitterId> active);

  /// Nothing once all are blocked.
  [[nodiscard]] std::optional<SubmitterId> neediest() const;
  /// To be called when what any submitter holds has changed.
  void update(SubmitterId submitter);
  void block(SubmitterId submitter);

 private:
  using NodeId = std::uint32_t;
  /// Whether its weight is 0; its key; its place among siblings with equal keys.
  using Standing = std::tuple<bool, double, NodeId>;
  struct Node {
    NodeId parent = 0;
    double weight = 0;
    Amounts amounts{};
    double key = 0;  ///< The plain share if the weight is 0.
    std::set<Standing> active_children{};
  };

  // Nodes are numbered so that, among siblings, ties fall to the lower number.
  [[nodiscard]] static NodeId own_node(GroupId group) { return group; }
  [[nodiscard]] NodeId group_node(GroupId group) const { return groups_ + group; }

  [[nodiscard]] NodeId lowest_child(const Node& node) const;
  [[nodiscard]] Amounts scaled_sum(GroupId group) const;
  /// Returns whether the node was active.
  bool withdraw(NodeId id);
  void enter(NodeId id, Amounts amounts, bool active);
  void update_own(GroupId group);
  void update_group(GroupId group);
  void update_path(GroupId group);

  const CycleState& cycle_;
  NodeId groups_;
  std::vector<Node> nodes_;
  std::vector<SubmitterId> submitters_;  ///< Of the nodes after those of the groups.
  std::vector<std::optional<NodeId>> node_of_;
};

}  // namespace parley::cycle
