#include "negotiator/pool/live/overfilled_groups.hpp"

#include <algorithm>
#include <set>

#include <fmt/core.h>

#include "negotiator/ads/slot_ad.hpp"
#include "negotiator/match/resources.hpp"

namespace parley::pool {
namespace {

/// The names of the partitionable slots that have no consumption policy.
std::set<std::string> plain_parents(const cycle::Snapshot& snapshot, classad::Evaluator& evaluator) {
  match::ResourceCatalog catalog;
  std::set<std::string> names;
  for (const cycle::AdvertisedSlot& slot : snapshot.slots) {
    const SlotAd ad{slot.ad, evaluator};
    if (ad.is_partitionable() && !has_consumption_policy(slot.ad, catalog.of(slot.ad, evaluator)))
      names.emplace(ad.name());
  }
  return names;
}

}  // namespace

std::vector<std::string> overfilled_groups(const cycle::Outcome& outcome, const cycle::Snapshot& snapshot,
                                           const cycle::CycleSettings& settings) {
  if (std::ranges::count(outcome.past_hard_quota, true) == 0) return {};
  const accounting::GroupTree& tree = settings.groups;
  classad::Evaluator evaluator{settings.environment(snapshot.now)};
  const std::set<std::string> parents = plain_parents(snapshot, evaluator);

  // A schedd's filling shows as several of one submitter's claims on a slot that takes one match a cycle.
  std::set<std::pair<std::string, std::string>> first_claims;
  std::set<accounting::GroupId> overfilled;
  for (const cycle::AdvertisedSlot& slot : snapshot.slots) {
    const SlotAd ad{slot.ad, evaluator};
    if (parents.empty() || !ad.is_dynamic()) continue;
    const std::string holder{ad.text(attr::kAccountingGroup).value_or("")};
    accounting::GroupId id = tree.group_of(holder);
    while (id != accounting::kRoot && !outcome.past_hard_quota[id]) id = tree[id].parent;
    if (id == accounting::kRoot) continue;
    const std::string parent = parent_name(ad.name());
    if (parents.contains(parent) && !first_claims.emplace(parent, holder).second) overfilled.insert(id);
  }

  std::vector<std::string> warnings;
  warnings.reserve(overfilled.size());
  for (const accounting::GroupId id : overfilled) {
    warnings.push_back(fmt::format(
        "group {} is past its hard quota of {:.6g}; a schedd fills the rest of a partitionable slot without "
        "asking, unless CLAIM_PARTITIONABLE_LEFTOVERS = false",
        tree[id].name, outcome.groups[id].subtree_quota));
  }
  return warnings;
}

}  // namespace parley::pool
