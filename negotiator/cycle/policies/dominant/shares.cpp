#include "negotiator/cycle/policies/dominant/shares.hpp"

#include <algorithm>
#include <limits>

namespace parley::cycle {

/// The node on one submitter's path just below where another's path leaves it.
class Shares::Side {
 public:
  Side(const Shares& shares, SubmitterId member, SubmitterId other)
      : shares_{shares}, usage_{shares.usage_}, member_{member}, group_{usage_[member].group} {
    const accounting::GroupTree& tree = usage_.tree();
    const GroupId others_group = usage_[other].group;
    if (group_ == others_group) return;
    kind_ = tree.contains(group_, others_group) ? Kind::own_submitters : Kind::subtree;
    while (kind_ == Kind::subtree && !tree.contains(tree[group_].parent, others_group))
      group_ = tree[group_].parent;
  }

  [[nodiscard]] double key_after(const Amounts* gain, std::span<const Victim> victims) const {
    auto [weight, amounts] = weight_and_amounts();
    if (weight <= 0) return std::numeric_limits<double>::infinity();
    if (gain != nullptr) add(amounts, *gain);
    for (const Victim& victim : victims) {
      const SlotTable::Entry& lost = shares_.table_[victim.slot];
      if (includes(lost.charged)) add(amounts, lost.amounts, -1);
    }
    return shares_.of(amounts) / weight;
  }

 private:
  enum class Kind : std::uint8_t { submitter, own_submitters, subtree };

  [[nodiscard]] std::pair<double, Amounts> weight_and_amounts() const {
    if (kind_ == Kind::submitter) return {shares_.submitter_weight(member_), usage_[member_].held};
    if (kind_ == Kind::subtree) return {shares_.subtree_weight(group_), usage_.of_subtree(group_).amounts};
    return {shares_.own_weight(group_), usage_.of_group(group_).amounts};
  }

  [[nodiscard]] bool includes(SubmitterId holder) const {
    if (holder == match::kNobody || kind_ == Kind::submitter) return holder == member_;
    const GroupId group = usage_[holder].group;
    return kind_ == Kind::subtree ? usage_.tree().contains(group_, group) : group == group_;
  }

  const Shares& shares_;
  const UsageTracker& usage_;
  SubmitterId member_;
  GroupId group_;
  Kind kind_ = Kind::submitter;
};

double Shares::own_weight(GroupId group) const {
  double below = 0;
  for (const GroupId child : usage_.tree()[group].children) below += subtree_weight(child);
  const double whole = subtree_weight(group);
  return clearly_less(below, whole) ? whole - below : 0;
}

bool Shares::keep_order(SubmitterId preemptor, const Amounts& gain, std::span<const Victim> victims) const {
  return std::ranges::none_of(victims, [&](const Victim& victim) {
    const SubmitterId holder = table_[victim.slot].occupant;
    if (victim.by_rank || holder == match::kNobody) return false;
    return clearly_less(Side{*this, holder, preemptor}.key_after(nullptr, victims),
                        Side{*this, preemptor, holder}.key_after(&gain, victims));
  });
}

}  // namespace parley::cycle
