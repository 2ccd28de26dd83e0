#include "negotiator/cycle/policies/cheapest/lost_work_column.hpp"

#include <algorithm>
#include <cmath>

namespace parley::cycle {

using match::Mask;
using match::Row;

std::vector<double> floors_of_blocks(const Hosts& hosts, const Amounts& request) {
  std::vector<double> floors(hosts.blocks(), HUGE_VAL);
  std::vector<const Claim*> claims;
  for (const Row row : hosts.rows()) {
    claims.clear();
    for (const Claim& claim : hosts[row].claims) claims.push_back(&claim);
    double& floor = floors[match::block_of(row)];
    floor =
        std::min(floor, least_lost_work(claims, hosts[row].free, request, request, false).value_or(floor));
  }
  return floors;
}

LostWorkColumn::LostWorkColumn(const Hosts& hosts, Eligibility::OfJob eligibility, const ClaimLots* lots,
                               match::Bracket requests, bool room_suffices, std::span<const double> floors)
    : hosts_{hosts},
      eligibility_{std::move(eligibility)},
      open_(hosts.slots()),
      requests_{std::move(requests)},
      room_suffices_{room_suffices},
      floors_{floors},
      host_changes_seen_{hosts.now()},
      stale_{hosts.blocks()},
      blocks_(hosts.blocks()),
      bounds_(std::size_t{hosts.blocks()} * match::kBlockRows),
      changed_at_(bounds_.size()) {
  if (lots != nullptr) protected_.emplace(*lots, eligibility_, open_);
}

void LostWorkColumn::fill_if_blank(std::uint32_t block) {
  if (!std::exchange(blocks_[block].is_blank, false)) return;
  if (!protected_ || eligibility_.prefers->any()) {
    match::for_each_row(block, ~Mask{0}, [&](Row row) {
      for (const Claim& claim : hosts_[row].claims) {
        const auto kind = eligibility_.kind(claim);
        if (protected_ ? kind == match::MatchKind::rank : kind.has_value()) open_[claim.slot.value()] = true;
      }
    });
  }
  fill(block, ~Mask{0});
}

void LostWorkColumn::catch_up(const PlacementCheck& check) {
  for (const Row row : hosts_.changes().subspan(std::exchange(host_changes_seen_, hosts_.now())))
    stale_.insert(row);
  if (protected_) protected_->update(check, stale_);
  stale_.drain([this](std::uint32_t block, Mask rows) { renew(block, rows); });
}

Mask LostWorkColumn::unchanged(std::uint32_t block, Mask rows, std::uint32_t then) const {
  if (blocks_[block].changed_at <= then) return rows;
  return match::rows_where(block, rows, [&](Row row) { return changed_at_[row] <= then; });
}

std::optional<double> LostWorkColumn::of(Row row, const match::Bracket& requests) {
  const Hosts::Host& host = hosts_[row];
  if (claims_.size() < host.claims.size()) claims_.resize(host.claims.size());
  // This has no branch, since none could be predicted.
  std::size_t count = 0;
  for (const Claim& claim : host.claims) {
    claims_[count] = &claim;
    count += open_[claim.slot.value()] ? 1 : 0;
  }
  return least_lost_work({claims_.data(), count}, host.free, requests.low, requests.high, room_suffices_);
}

Eligibles LostWorkColumn::unprotected_on(Row row) const {
  Eligibles eligible = eligible_on(row);
  const auto stays = [&](const Eligible& each) { return !open_[each.claim->slot.value()]; };
  eligible.erase(std::ranges::remove_if(eligible, stays).begin(), eligible.end());
  return eligible;
}

bool LostWorkColumn::protects_any(const Eligibles& eligible) const {
  return std::ranges::any_of(eligible,
                             [&](const Eligible& each) { return !open_[each.claim->slot.value()]; });
}

void LostWorkColumn::renew(std::uint32_t block, Mask rows) {
  if (is_blank(block)) return;
  changes_.push_back({rows, block});
  blocks_[block].changed_at = now();
  match::for_each_row(block, rows, [&](Row row) { changed_at_[row] = now(); });
  fill(block, rows);
}

void LostWorkColumn::fill(std::uint32_t block, Mask rows) {
  Block& known = blocks_[block];
  const bool keeps_leader = known.possible != 0 && (rows & match::bit_of(known.leader)) == 0;
  const Mask found = match::rows_where(block, rows, [&](Row row) {
    const auto bound = of(row, requests_);
    bounds_[row] = bound.value_or(0);
    return bound.has_value();
  });
  known.possible = (known.possible & ~rows) | found;
  if (known.possible != 0)
    known.leader = lowest_of(block, keeps_leader ? found | match::bit_of(known.leader) : known.possible);
}

Row LostWorkColumn::leader(std::uint32_t block, Mask rows) const {
  const Row of_all = blocks_[block].leader;
  return (rows & match::bit_of(of_all)) != 0 ? of_all : lowest_of(block, rows);
}

Row LostWorkColumn::lowest_of(std::uint32_t block, Mask rows) const {
  Row lowest = match::first_row(block, rows);
  match::for_each_row(block, rows, [&](Row row) { lowest = bounds_[row] < bounds_[lowest] ? row : lowest; });
  return lowest;
}

}  // namespace parley::cycle
