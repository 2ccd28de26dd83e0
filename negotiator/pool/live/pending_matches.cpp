#include "negotiator/pool/live/pending_matches.hpp"

#include <algorithm>

#include "negotiator/ads/ad_reader.hpp"
#include "negotiator/ads/attributes.hpp"
#include "negotiator/cycle/state/slot_parents.hpp"

namespace parley::pool {
namespace {

constexpr std::chrono::seconds kChildLag{10};

bool is_claimed(const AdReader& slot) {
  const auto state = slot.text(attr::kState);
  return state == "Claimed" || state == "Preempting";
}

}  // namespace

void PendingMatches::reconcile(std::span<const LiveSlot> slots, Time now, cycle::Snapshot& snapshot) {
  classad::Evaluator evaluator{{.now = snapshot.now}};
  boost::unordered_flat_map<std::string, std::int64_t> claimed_children;
  snapshot.slots.clear();
  snapshot.pending.clear();
  for (const LiveSlot& slot : slots) {
    const AdReader ad{slot.wire.ad, evaluator};
    const bool dynamic = ad.holds(attr::kDynamicSlot);
    if (dynamic && is_claimed(ad) && !matches_.empty()) ++claimed_children[cycle::parent_name(slot.name)];
    // A dynamic slot that is not claimed is about to be, or about to go.
    snapshot.slots.push_back(
        {slot.wire.ad, dynamic && !is_claimed(ad) ? 0 : static_cast<std::uint32_t>(slot.claim_ids.size())});
  }

  const auto is_over = [&](Match& match) {
    const auto slot = std::ranges::lower_bound(slots, match.slot, {}, &LiveSlot::name);
    if (now >= match.expires) return true;
    // Another collector may yet show the slot as it was.
    if (slot == slots.end() || slot->name != match.slot) return false;
    const AdReader ad{slot->wire.ad, evaluator};
    const bool id_spent = std::ranges::count(slot->claim_ids, match.claim_id) == 0;
    bool shown = id_spent;
    if (ad.holds(attr::kPartitionableSlot)) {
      // The parent's ad can arrive before that of its new child, which a slot constraint may hide for good.
      if (id_spent) match.expires = std::min(match.expires, now + kChildLag);
      shown &= claimed_children[match.slot] >= ad.integer(classad::Name{"NumDynamicSlots"}).value_or(0);
    } else if (is_claimed(ad)) {
      const bool held = ad.first_text({attr::kAccountingGroup, attr::kRemoteUser}) == match.claim.submitter;
      const bool coming =
          ad.first_text({attr::kPreemptingAccountingGroup, attr::kPreemptingUser}) == match.claim.submitter;
      shown = (held && !match.same_holder) || (id_spent && !coming);
    }
    if (shown && id_spent) return true;
    // What is left of a partitionable slot is unknown meanwhile, so its other claim ids wait too.
    snapshot.slots[slot - slots.begin()].claims = 0;
    match.claim.slot = static_cast<std::uint32_t>(slot - slots.begin());
    if (!shown && !match.same_holder) snapshot.pending.push_back(match.claim);
    return false;
  };
  std::vector<Match> all = std::exchange(matches_, {});
  for (Match& match : all) {
    if (!is_over(match)) matches_.push_back(std::move(match));
  }
}

}  // namespace parley::pool
