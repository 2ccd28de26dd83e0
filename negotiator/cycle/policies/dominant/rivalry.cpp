#include "negotiator/cycle/policies/dominant/rivalry.hpp"

#include <limits>

namespace parley::cycle {

TreeSide::TreeSide(const Shares& shares, SubmitterId member, SubmitterId other)
    : shares_{shares}, member_{member}, group_{shares.usage_[member].group} {
  const UsageTracker& usage = shares.usage_;
  const accounting::GroupTree& tree = usage.tree();
  const GroupId others_group = usage[other].group;
  if (group_ == others_group) {
    weight_ = shares.submitter_weight(member);
    held_ = &usage[member].held;
  } else if (tree.contains(group_, others_group)) {
    kind_ = Kind::own_submitters;
    weight_ = shares.own_weight(group_);
    held_ = &usage.of_group(group_).amounts;
  } else {
    while (!tree.contains(tree[group_].parent, others_group)) group_ = tree[group_].parent;
    kind_ = Kind::subtree;
    weight_ = shares.subtree_weight(group_);
    held_ = &usage.of_subtree(group_).amounts;
  }
}

double TreeSide::key_after(const Amounts* gain, std::span<const Victim> victims) const {
  Amounts amounts = *held_;
  if (gain != nullptr) add(amounts, *gain);
  for (const Victim& victim : victims) {
    const SlotTable::Entry& lost = shares_.table_[victim.slot];
    if (includes(lost.charged)) add(amounts, lost.amounts, -1);
  }
  return key_for(shares_.of(amounts));
}

double TreeSide::key_after(const Amounts* gain, const Amounts* loss) const {
  return key_for(shares_.table_.dominant_share().of_each([&](std::size_t i) {
    return (*held_)[i] + (gain != nullptr ? (*gain)[i] : 0) - (loss != nullptr ? (*loss)[i] : 0);
  }));
}

bool TreeSide::includes(SubmitterId holder) const {
  if (holder == match::kNobody || kind_ == Kind::submitter) return holder == member_;
  const GroupId group = shares_.usage_[holder].group;
  return kind_ == Kind::subtree ? shares_.usage_.tree().contains(group_, group) : group == group_;
}

double TreeSide::key_for(double share) const {
  return weight_ > 0 ? share / weight_ : std::numeric_limits<double>::infinity();
}

Rivalry::Rivalry(const Shares& shares, SubmitterId preemptor, const Amounts& gain, SlotPosition claim)
    : gain_{gain} {
  const SlotTable::Entry& entry = shares.table_[claim];
  if (entry.occupant == match::kNobody) return;
  sides_.emplace(TreeSide{shares, entry.occupant, preemptor}, TreeSide{shares, preemptor, entry.occupant});
  holder_loses_ = sides_->holder.includes(entry.charged);
  if (!sides_->preemptor.includes(entry.charged))
    preemptors_key_ = sides_->preemptor.key_after(&gain, nullptr);
}

bool Rivalry::covers(const Amounts& claim) const {
  return sides_ &&
         clearly_less(sides_->holder.key_after(nullptr, holder_loses_ ? &claim : nullptr),
                      preemptors_key_ ? *preemptors_key_ : sides_->preemptor.key_after(&gain_, &claim));
}

}  // namespace parley::cycle
