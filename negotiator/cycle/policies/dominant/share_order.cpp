#include "negotiator/cycle/policies/dominant/share_order.hpp"

#include <algorithm>
#include <limits>

#include "negotiator/cycle/policies/dominant/share_tree.hpp"

namespace parley::cycle {
namespace {

/// The node on one submitter's path just below where another's path leaves it.
class Side {
 public:
  Side(const CycleState& cycle, SubmitterId member, SubmitterId other)
      : cycle_{cycle}, member_{member}, group_{cycle.standings[member].group} {
    const accounting::GroupTree& tree = cycle.settings.groups;
    const GroupId others_group = cycle.standings[other].group;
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
      const SlotSummary::Entry& lost = cycle_.census.entries[victim.slot];
      if (includes(lost.charged)) add(amounts, lost.amounts, -1);
    }
    return cycle_.dominant_share(amounts) / weight;
  }

 private:
  enum class Kind : std::uint8_t { submitter, own_submitters, subtree };

  [[nodiscard]] Load weight_and_amounts() const {
    const UsageTracker& standings = cycle_.standings;
    if (kind_ == Kind::submitter) return {1 / standings[member_].factor, standings[member_].held};
    if (kind_ == Kind::subtree) return {cycle_.quotas[group_].subtree, standings.of_subtree(group_).amounts};
    return {own_weight(cycle_, group_), standings.of_group(group_).amounts};
  }

  [[nodiscard]] bool includes(SubmitterId holder) const {
    if (holder == match::kNobody || kind_ == Kind::submitter) return holder == member_;
    const GroupId group = cycle_.standings[holder].group;
    return kind_ == Kind::subtree ? cycle_.settings.groups.contains(group_, group) : group == group_;
  }

  const CycleState& cycle_;
  SubmitterId member_;
  GroupId group_;
  Kind kind_ = Kind::submitter;
};

}  // namespace

bool keeps_order(const CycleState& cycle, SubmitterId preemptor, const Amounts& gain,
                 std::span<const Victim> victims) {
  return std::ranges::none_of(victims, [&](const Victim& victim) {
    const SubmitterId holder = cycle.census.entries[victim.slot].occupant;
    if (victim.by_rank || holder == match::kNobody) return false;
    return clearly_less(Side{cycle, holder, preemptor}.key_after(nullptr, victims),
                        Side{cycle, preemptor, holder}.key_after(&gain, victims));
  });
}

}  // namespace parley::cycle
