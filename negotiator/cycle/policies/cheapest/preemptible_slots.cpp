#include "negotiator/cycle/policies/cheapest/preemptible_slots.hpp"

#include <algorithm>
#include <cmath>

#include "classad/ascii.hpp"
#include "negotiator/ads/ad_reader.hpp"
#include "negotiator/ads/attributes.hpp"

namespace parley::cycle {

double seconds_run(const classad::Ad& claim, std::int64_t now, classad::Evaluator& evaluator) {
  const auto start = AdReader{claim, evaluator}.number(attr::kJobStart);
  return start > 0 ? std::max(0.0, static_cast<double>(now) - *start) : 0;
}

std::vector<PreemptibleSlot> find_hosts(CycleState& cycle, const SlotParents& lineage) {
  const auto offers = cycle.offers.slots();
  const auto first_claim = static_cast<match::SlotId>(cycle.offers.ranked().size());
  std::vector<PreemptibleSlot> hosts;
  boost::unordered_flat_map<std::size_t, std::size_t> by_source;
  for (match::SlotId id = 0; id < first_claim; ++id) {
    if (offers[id].resources == nullptr) continue;
    by_source.emplace(offers[id].source, hosts.size());
    hosts.push_back({id});
  }
  for (match::SlotId id = first_claim; id < offers.size(); ++id) {
    const match::Slot& claim = offers[id];
    const AdReader ad{claim.ad, cycle.evaluator};
    if (claim.resources != nullptr || !ascii::iequals(ad.text(attr::kState).value_or(""), "Claimed"))
      continue;
    Claim tenant{id, claim.weight * seconds_run(claim.ad, cycle.pool.now, cycle.evaluator),
                 cycle.census.entries[claim.source].amounts};
    if (lineage.family_of(claim.source) == nullptr) {
      hosts.push_back({id, {std::move(tenant)}});
    } else if (const auto parent = by_source.find(lineage.host_of(claim.source)); parent != by_source.end()) {
      hosts[parent->second].tenants.push_back(std::move(tenant));
    }
  }
  std::erase_if(hosts, [](const PreemptibleSlot& host) { return host.tenants.empty(); });

  const auto name_of = [&](const Claim& tenant) {
    return std::string{AdReader{offers[tenant.offer].ad, cycle.evaluator}.text(attr::kName).value_or("")};
  };
  for (PreemptibleSlot& host : hosts) {
    std::ranges::sort(host.tenants, [&](const Claim& a, const Claim& b) {
      const auto order =
          std::tie(b.lost_work, offers[a.offer].weight) <=> std::tie(a.lost_work, offers[b.offer].weight);
      return order != 0 ? order < 0 : name_of(a) < name_of(b);
    });
  }
  return hosts;
}

}  // namespace parley::cycle
