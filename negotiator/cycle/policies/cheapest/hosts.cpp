#include "negotiator/cycle/policies/cheapest/hosts.hpp"

#include <algorithm>

#include <boost/unordered/unordered_flat_set.hpp>

namespace parley::cycle {

Hosts::Hosts(const MatchableSlots& slots, const match::MatcherInputs& inputs)
    : slots_{slots},
      rows_(slots.all().size()),
      matches_seen_{slots.matched().size()},
      plenty_(slots.table().resources().list().size(), std::numeric_limits<double>::max()) {
  std::vector<PreemptibleSlot> found = find_preemptible_slots(slots);
  std::vector<SlotId> ids(found.size());
  std::ranges::transform(found, ids.begin(), &PreemptibleSlot::slot);
  index_ = make_host_index(ids, inputs);
  hosts_.resize(std::size_t{blocks()} * match::kBlockRows);

  boost::unordered_flat_set<const classad::Expr*> weights;
  for (std::size_t i = 0; i < found.size(); ++i) {
    const match::Slot& slot = slots[ids[i]];
    if (slot.resources == nullptr) {
      static_weights_ = {std::min(static_weights_.first, slot.weight),
                         std::max(static_weights_.second, slot.weight)};
    } else if (weights.insert(slot.ad.find(attr::kSlotWeight)).second) {
      weight_samples_.push_back(&slot);
    }
    const auto row = rows_[ids[i]] = index_->row_of(i);
    if (!row) continue;
    Host& host = hosts_[*row] = {std::move(found[i])};
    refresh(host);
    for (const Claim& claim : host.claims) {
      for (std::size_t k = 0; k < plenty_.size(); ++k)
        plenty_[k] = std::min(plenty_[k], host.free[k] + claim.amounts[k]);
    }
  }
}

void Hosts::catch_up() {
  for (const SlotId matched :
       slots_.matched().subspan(std::exchange(matches_seen_, slots_.matched().size()))) {
    const auto row = rows_[matched];
    if (!row) continue;
    changes_.push_back(*row);
    refresh(hosts_[*row]);
  }
}

void Hosts::refresh(Host& host) const {
  const match::Slot& slot = slots_[host.slot];
  host.free = slot.resources != nullptr ? slots_.left_on(slot) : slots_.table().resources().nothing();
  std::erase_if(host.claims,
                [&](const Claim& claim) { return !slot.takes_victims() || slots_[claim.slot].claims == 0; });
}

Eligibles Hosts::eligible_on(match::Row row, const Eligibility::OfJob& eligibility) const {
  const Host& host = hosts_[row];
  Eligibles eligible;
  for (const Claim& claim : host.claims) {
    const auto kind = eligibility.kind(claim);
    if (!kind) continue;
    eligible.push_back({&claim,
                        {claim.source, kind == match::MatchKind::rank,
                         claim.slot != host.slot ? std::optional{claim.slot} : std::nullopt}});
  }
  return eligible;
}

std::pair<double, double> Hosts::weights_of(const Amounts& request) const {
  auto [least, greatest] = static_weights_;
  for (const match::Slot* slot : weight_samples_) {
    const double weight = slots_.weight_on(*slot, request);
    least = std::min(least, weight);
    greatest = std::max(greatest, weight);
  }
  return {least, greatest};
}

}  // namespace parley::cycle
