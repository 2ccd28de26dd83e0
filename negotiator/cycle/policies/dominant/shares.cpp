#include "negotiator/cycle/policies/dominant/shares.hpp"

#include <algorithm>

#include "negotiator/cycle/policies/dominant/rivalry.hpp"

namespace parley::cycle {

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
    return clearly_less(TreeSide{*this, holder, preemptor}.key_after(nullptr, victims),
                        TreeSide{*this, preemptor, holder}.key_after(&gain, victims));
  });
}

}  // namespace parley::cycle
