#include "negotiator/pool/live/pending_matches.hpp"
#include "negotiator/ads/slot_ad.hpp"

#include <algorithm>

namespace parley::pool {
namespace {

constexpr std::chrono::seconds kChildLag{10};

}  // namespace

void PendingMatches::reconcile(const LiveSlots& slots, Time now, cycle::Snapshot& snapshot) {
  classad::Evaluator evaluator{{.now = snapshot.now}};
  boost::unordered_flat_map<std::string, std::int64_t> claimed_children;
  snapshot.slots.clear();
  snapshot.pending.clear();
  for (const LiveSlot& slot : slots) {
    const SlotAd ad{slot.wire.ad, evaluator};
    const bool dynamic = ad.is_dynamic();
    if (dynamic && ad.is_claimed() && !matches_.empty()) ++claimed_children[parent_name(slot.name)];
    // A dynamic slot that is not claimed is about to be, or about to go.
    snapshot.slots.push_back(
        {slot.wire.ad, dynamic && !ad.is_claimed() ? 0 : static_cast<std::uint32_t>(slot.claim_ids.size())});
  }

  const auto is_over = [&](Match& match) {
    const auto slot = std::ranges::lower_bound(slots, match.slot, {}, &LiveSlot::name);
    if (now >= match.expires) return true;
    // Another collector may yet show the slot as it was.
    if (slot == slots.end() || slot->name != match.slot) return false;
    const SlotAd ad{slot->wire.ad, evaluator};
    const bool id_spent = std::ranges::count(slot->claim_ids, match.claim_id) == 0;
    bool shown = id_spent;
    if (ad.is_partitionable()) {
      // The parent's ad can arrive before that of its new child, which a slot constraint may hide for good.
      if (id_spent) match.expires = std::min(match.expires, now + kChildLag);
      shown &= claimed_children[match.slot] >= ad.integer(attr::kNumDynamicSlots).value_or(0);
    } else if (ad.is_claimed()) {
      const bool held = ad.holder() == match.claim.submitter;
      const bool coming = ad.successor() == match.claim.submitter;
      shown = (held && !match.same_holder) || (id_spent && !coming);
    }
    if (shown && id_spent) return true;
    // What is left of a partitionable slot is unknown meanwhile, so its other claim ids wait too.
    match.claim.slot = cycle::SlotPosition{static_cast<std::size_t>(slot - slots.begin())};
    snapshot.slots[match.claim.slot].claims = 0;
    if (!shown && !match.same_holder) snapshot.pending.push_back(match.claim);
    return false;
  };
  std::vector<Match> all = std::exchange(matches_, {});
  for (Match& match : all) {
    if (!is_over(match)) matches_.push_back(std::move(match));
  }
}

}  // namespace parley::pool
