#include "negotiator/pool/live/overfilled_groups.hpp"

#include <set>

#include <fmt/core.h>

#include "negotiator/ads/ad_reader.hpp"
#include "negotiator/ads/attributes.hpp"
#include "negotiator/cycle/state/slot_parents.hpp"
#include "negotiator/match/resources.hpp"

namespace parley::pool {

std::vector<std::string> overfilled_groups(const cycle::Plan& plan, const cycle::Snapshot& snapshot,
                                           const cycle::CycleSettings& settings) {
  const accounting::GroupTree& tree = settings.groups;
  std::vector<double> held(tree.size());
  std::vector<bool> regroups(tree.size());
  for (auto id = static_cast<accounting::GroupId>(tree.size() - 1); id != accounting::kRoot; --id) {
    held[id] += plan.groups[id].claimed;
    held[tree[id].parent] += held[id];
    regroups[id] = regroups[id] || tree[id].autoregroup;
    regroups[tree[id].parent] = regroups[tree[id].parent] || regroups[id];
  }
  const auto is_past_quota = [&](accounting::GroupId id) {
    return id != accounting::kRoot && !tree[id].accepts_surplus && !regroups[id] &&
           held[id] > plan.groups[id].subtree_quota + 1e-6;
  };

  // A schedd's filling shows as several of one submitter's claims on a slot that takes one match a cycle.
  classad::Evaluator evaluator{settings.environment(snapshot.now)};
  match::ResourceCatalog catalog;
  std::set<std::string> plain_parents;
  std::set<std::pair<std::string, std::string>> first_claims;
  std::set<accounting::GroupId> overfilled;
  for (const cycle::AdvertisedSlot& slot : snapshot.slots) {
    const AdReader ad{slot.ad, evaluator};
    if (ad.holds(attr::kPartitionableSlot) &&
        !has_consumption_policy(slot.ad, catalog.of(slot.ad, evaluator))) {
      plain_parents.emplace(ad.text(attr::kName).value_or(""));
    }
  }
  for (const cycle::AdvertisedSlot& slot : snapshot.slots) {
    const AdReader ad{slot.ad, evaluator};
    if (plain_parents.empty() || !ad.holds(attr::kDynamicSlot)) continue;
    const std::string holder{ad.text(attr::kAccountingGroup).value_or("")};
    accounting::GroupId id = tree.group_of(holder);
    while (id != accounting::kRoot && !is_past_quota(id)) id = tree[id].parent;
    if (id == accounting::kRoot) continue;
    const std::string parent = cycle::parent_name(ad.text(attr::kName).value_or(""));
    if (plain_parents.contains(parent) && !first_claims.emplace(parent, holder).second) overfilled.insert(id);
  }

  std::vector<std::string> warnings;
  warnings.reserve(overfilled.size());
  for (const accounting::GroupId id : overfilled) {
    warnings.push_back(fmt::format(
        "group {} is past its hard quota of {:.6g}; a schedd fills the rest of a partitionable slot without "
        "asking, unless CLAIM_PARTITIONABLE_LEFTOVERS = false",
        tree[id].name, plan.groups[id].subtree_quota));
  }
  return warnings;
}

}  // namespace parley::pool
