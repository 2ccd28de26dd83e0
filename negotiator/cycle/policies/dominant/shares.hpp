#pragma once

#include <span>

#include "negotiator/cycle/placement/placement.hpp"

namespace parley::cycle {

/// The measures of dominant-resource fairness. A node of the tree has a key, which is its dominant share
/// divided by its weight. Among siblings, the lowest key is served first.
class Shares {
 public:
  Shares(const SlotTable& table, const UsageTracker& usage, const QuotaLimits& limits)
      : table_{table}, usage_{usage}, limits_{limits} {}

  [[nodiscard]] double of(const Amounts& amounts) const { return table_.dominant_share(amounts); }

  [[nodiscard]] double submitter_weight(SubmitterId submitter) const { return 1 / usage_[submitter].factor; }
  [[nodiscard]] double subtree_weight(GroupId group) const { return limits_.quotas()[group].subtree; }
  /// What a group's quota leaves for its own submitters.
  [[nodiscard]] double own_weight(GroupId group) const;

  /// Whether a submitter that gains these amounts stays behind its victims. Where their paths through the
  /// tree part, its side must end with a key no higher than theirs, or they would preempt it in turn. This
  /// does not protect victims that a slot's Rank gives up.
  [[nodiscard]] bool keep_order(SubmitterId preemptor, const Amounts& gain,
                                std::span<const Victim> victims) const;

 private:
  friend class TreeSide;
  friend class Rivalry;

  const SlotTable& table_;
  const UsageTracker& usage_;
  const QuotaLimits& limits_;
};

}  // namespace parley::cycle
