#include "negotiator/cycle/policies/cheapest/protected_claims.hpp"

#include <algorithm>
#include <map>

namespace parley::cycle {

void ClaimLots::Range::include(const Amounts& amounts) {
  if (low.empty()) low = high = amounts;
  for (std::size_t i = 0; i < amounts.size(); ++i) {
    low[i] = std::min(low[i], amounts[i]);
    high[i] = std::max(high[i], amounts[i]);
  }
}

ClaimLots::ClaimLots(const Hosts& hosts, const SlotTable& table) {
  std::map<std::pair<SubmitterId, SubmitterId>, std::map<double, Lot>> sorted;
  for (const match::Row row : hosts.rows()) {
    for (const Claim& claim : hosts[row].claims) {
      const SlotTable::Entry& entry = table[claim.source];
      Lot& lot = sorted[{entry.occupant, entry.charged}][table.resources().cores_in(claim.amounts)];
      lot.range.include(claim.amounts);
      lot.members.push_back({row, claim});
    }
  }
  for (auto& [who, by_cores] : sorted) {
    Holder holder{.is_charged = who.first == who.second};
    for (auto& [cores, lot] : by_cores) {
      holder.range.include(lot.range.low);
      holder.range.include(lot.range.high);
      holder.sample = lot.members.front().claim.source;
      lot.number = lots++;
      holder.lots.push_back(std::move(lot));
    }
    holders.push_back(std::move(holder));
  }
}

ProtectedClaims::ProtectedClaims(const ClaimLots& lots, const Eligibility::OfJob& eligibility,
                                 OpenClaims& open)
    : eligibility_{eligibility}, by_lot_(lots.lots, Cover::all), open_{open} {
  watched_.reserve(lots.holders.size());
  for (const ClaimLots::Holder& holder : lots.holders) watched_.push_back({&holder});
}

void ProtectedClaims::update(const PlacementCheck& check, RowSet& changed) {
  for (Watched& watched : watched_) {
    if (watched.may_matter) update(watched, check.protection_of(watched.holder->sample), changed);
  }
}

ProtectedClaims::Cover ProtectedClaims::cover_of(const ClaimLots::Range& range,
                                                 const Protection& protection) {
  if (protection.covers(range.low)) return Cover::all;
  return protection.covers(range.high) ? Cover::some : Cover::none;
}

bool ProtectedClaims::matters(const ClaimLots::Member& member) const {
  return eligibility_.kind(member.claim) == match::MatchKind::priority;
}

void ProtectedClaims::update(Watched& watched, const Protection& protection, RowSet& changed) {
  const ClaimLots::Holder& holder = *watched.holder;
  const Cover cover = holder.is_charged ? cover_of(holder.range, protection) : Cover::some;
  if (std::exchange(watched.cover, cover) == cover && cover != Cover::some) return;
  if (!std::exchange(watched.is_surveyed, true)) {
    watched.may_matter = std::ranges::any_of(holder.lots, [&](const ClaimLots::Lot& lot) {
      return std::ranges::any_of(lot.members, [&](const auto& member) { return matters(member); });
    });
    if (!watched.may_matter) return;
  }
  const bool lots_may_differ = cover == Cover::some && holder.is_charged;
  for (const ClaimLots::Lot& lot : holder.lots)
    update(lot, lots_may_differ ? cover_of(lot.range, protection) : cover, protection, changed);
}

void ProtectedClaims::update(const ClaimLots::Lot& lot, Cover cover, const Protection& protection,
                             RowSet& changed) {
  if (std::exchange(by_lot_[lot.number], cover) == cover && cover != Cover::some) return;
  for (const ClaimLots::Member& member : lot.members) {
    auto is_open = open_[member.claim.slot.value()];
    const bool opens = cover == Cover::some ? !protection.covers(member.claim.amounts) : cover == Cover::none;
    if (opens == is_open || !matters(member)) continue;
    is_open = opens;
    changed.insert(member.host);
  }
}

}  // namespace parley::cycle
