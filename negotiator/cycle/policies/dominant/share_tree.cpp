#include "negotiator/cycle/policies/dominant/share_tree.hpp"

#include <algorithm>

namespace parley::cycle {

using accounting::kRoot;

ShareTree::ShareTree(const Shares& shares, const UsageTracker& usage, std::span<const SubmitterId> active)
    : shares_{shares},
      usage_{usage},
      groups_{static_cast<NodeId>(usage.tree().size())},
      nodes_(std::size_t{2} * groups_),
      submitters_{active.begin(), active.end()},
      node_of_(usage.size()) {
  std::ranges::sort(submitters_, {},
                    [&](SubmitterId id) { return std::tie(usage[id].priority, usage[id].name); });
  for (const SubmitterId id : submitters_) {
    const Submitter& submitter = usage[id];
    node_of_[id] = static_cast<NodeId>(nodes_.size());
    nodes_.push_back({.parent = own_node(submitter.group), .weight = shares.submitter_weight(id)});
    enter(*node_of_[id], submitter.held, true);
  }
  for (GroupId group = groups_; group-- > kRoot;) {
    Node& own = nodes_[own_node(group)];
    own.parent = group_node(group);
    own.weight = shares.own_weight(group);
    Node& whole = nodes_[group_node(group)];
    whole.parent = group_node(usage.tree()[group].parent);
    whole.weight = shares.subtree_weight(group);
    update_own(group);
    if (group != kRoot) update_group(group);
  }
}

std::optional<SubmitterId> ShareTree::neediest() const {
  NodeId id = group_node(kRoot);
  if (nodes_[id].active_children.empty()) return std::nullopt;
  while (id < 2 * groups_) id = lowest_child(nodes_[id]);
  return submitters_[id - (2 * groups_)];
}

void ShareTree::update(SubmitterId submitter) {
  if (const auto id = node_of_[submitter]) enter(*id, usage_[submitter].held, withdraw(*id));
  update_path(usage_[submitter].group);
}

void ShareTree::block(SubmitterId submitter) {
  withdraw(*node_of_[submitter]);
  update_path(usage_[submitter].group);
}

// Keys that differ only by rounding count as equal, and then the lowest number wins.
ShareTree::NodeId ShareTree::lowest_child(const Node& node) const {
  const std::set<SiblingOrder>& children = node.active_children;
  const auto [weightless, lowest, first] = *children.begin();
  NodeId best = first;
  for (double key = lowest;;) {
    const auto next = children.upper_bound({weightless, key, UINT32_MAX});
    if (next == children.end() || std::get<bool>(*next) != weightless) break;
    key = std::get<double>(*next);
    if (!nearly_equal(key, lowest)) break;
    best = std::min(best, std::get<NodeId>(*next));
  }
  return best;
}

// Each child's amounts are scaled down to the key of the active child that is furthest behind. Otherwise a
// child that holds much would raise its parent's key, and so starve its own siblings.
Amounts ShareTree::scaled_sum(GroupId group) const {
  const std::set<SiblingOrder>& active = nodes_[group_node(group)].active_children;
  const bool scales = !active.empty() && !std::get<bool>(*active.begin());
  const double lowest = scales ? std::get<double>(*active.begin()) : 0;
  Amounts sum(usage_.of_group(group).amounts.size(), 0.0);
  const auto include = [&](const Node& child) {
    if (scales && child.weight <= 0) return;
    add(sum, child.amounts, scales && child.key > lowest ? lowest / child.key : 1);
  };
  include(nodes_[own_node(group)]);
  for (const GroupId child : usage_.tree()[group].children) include(nodes_[group_node(child)]);
  return sum;
}

bool ShareTree::withdraw(NodeId id) {
  const Node& node = nodes_[id];
  return nodes_[node.parent].active_children.erase({node.weight <= 0, node.key, id}) > 0;
}

void ShareTree::enter(NodeId id, Amounts amounts, bool active) {
  Node& node = nodes_[id];
  node.amounts = std::move(amounts);
  node.key = shares_.of(node.amounts) / (node.weight > 0 ? node.weight : 1);
  if (active) nodes_[node.parent].active_children.emplace(node.weight <= 0, node.key, id);
}

void ShareTree::update_own(GroupId group) {
  const NodeId id = own_node(group);
  withdraw(id);
  enter(id, usage_.of_group(group).amounts, !nodes_[id].active_children.empty());
}

void ShareTree::update_group(GroupId group) {
  const NodeId id = group_node(group);
  withdraw(id);
  enter(id, scaled_sum(group), !nodes_[id].active_children.empty());
}

void ShareTree::update_path(GroupId group) {
  update_own(group);
  for (; group != kRoot; group = usage_.tree()[group].parent) update_group(group);
}

}  // namespace parley::cycle
