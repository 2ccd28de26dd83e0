#pragma once

#include <cstdint>
#include <optional>
#include <set>
#include <span>
#include <tuple>
#include <vector>
#include "negotiator/cycle/policies/dominant/shares.hpp"

namespace parley::cycle {

/// Hierarchical dominant-resource fairness: groups, a node for each group's own submitters, and submitters.
/// It names the submitter that is furthest behind.
class ShareTree {
 public:
  /// `active` are the submitters that still have a job to try.
  ShareTree(const Shares& shares, const UsageTracker& usage, std::span<const SubmitterId> active);

  /// Nothing once all are blocked.
  [[nodiscard]] std::optional<SubmitterId> neediest() const;
  /// To be called when what any submitter holds has changed.
  void update(SubmitterId submitter);
  void block(SubmitterId submitter);

 private:
  using NodeId = std::uint32_t;
  /// What orders siblings: whether the weight is 0, then the key, then the number.
  using SiblingOrder = std::tuple<bool, double, NodeId>;
  struct Node {
    NodeId parent = 0;
    double weight = 0;
    Amounts amounts{};
    double key = 0;  ///< The plain share if the weight is 0.
    std::set<SiblingOrder> active_children{};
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

  const Shares& shares_;
  const UsageTracker& usage_;
  NodeId groups_;
  std::vector<Node> nodes_;
  std::vector<SubmitterId> submitters_;  ///< Of the nodes after those of the groups.
  std::vector<std::optional<NodeId>> node_of_;
};

}  // namespace parley::cycle
