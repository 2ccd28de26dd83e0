#include "negotiator/pool/live/pending_matches.hpp"

#include <algorithm>
#include <ctime>
#include <map>
#include <set>

#include "negotiator/ads/slot_ad.hpp"
#include "negotiator/cedar/wire/crypto.hpp"

namespace parley::pool {
namespace {

using accounting::PendingMatch;
using cycle::SlotPosition;

/// How long after one of a startd's ads its others may arrive.
constexpr std::chrono::seconds kChildLag{10};

/// Finds the slots of matches among a cycle's ads.
class SlotFinder {
 public:
  explicit SlotFinder(const LiveSlots& slots) : slots_{slots} {}

  /// Another startd may use the same name. A startd's address can change, but then its claim ids stay.
  [[nodiscard]] std::optional<SlotPosition> slot_of(const PendingMatch& match) {
    const auto named = std::ranges::equal_range(slots_, match.slot, {}, &LiveSlot::name);
    for (auto each = named.begin(); each != named.end(); ++each) {
      const SlotPosition slot{static_cast<std::size_t>(each - slots_.begin())};
      if (each->startd == match.startd || offers(slot, match)) return slot;
    }
    return std::nullopt;
  }

  /// Whether the slot still offers the match's claim id.
  [[nodiscard]] bool offers(SlotPosition slot, const PendingMatch& match) {
    const auto [digests, is_new] = digests_.try_emplace(slot);
    if (is_new) {
      for (const std::string& id : slots_[slot].claim_ids) digests->second.insert(claim_digest(id));
    }
    return digests->second.contains(match.claim_digest);
  }

  /// Children are known only of the slots that were named here before find_children().
  void watch(const std::string& name) { children_.try_emplace(name); }

  void find_children() {
    if (children_.empty()) return;
    for (const LiveSlot& slot : slots_) {
      const auto family = slot.is_dynamic && slot.is_claimed ? children_.find(slot.parent) : children_.end();
      if (family != children_.end()) family->second.push_back(&slot);
    }
  }

  [[nodiscard]] std::int64_t claimed_children(const LiveSlot& parent) {
    return std::ranges::count(children_.at(parent.name), parent.startd, &LiveSlot::startd);
  }

  /// How many claims the match is seen to have made.
  [[nodiscard]] std::int64_t new_claims(const LiveSlot& parent, const PendingMatch& match) {
    return std::ranges::count_if(children_.at(parent.name), [&](const LiveSlot* child) {
      if (child->startd != parent.startd || child->holder.value_or("") != match.submitter) return false;
      const bool is_preempted = !SlotAd{child->wire.ad, evaluator_}.is_in_state("Claimed");
      return (is_preempted ? 0 : child->entered_state) >= match.claims_since;
    });
  }

 private:
  const LiveSlots& slots_;
  std::map<SlotPosition, std::set<std::string>> digests_;
  boost::unordered_flat_map<std::string, std::vector<const LiveSlot*>, classad::TextHash> children_;
  classad::Evaluator evaluator_;
};

/// A startd tells of a change within a second, and times are in whole seconds.
constexpr std::int64_t kAdLag = 2;

/// Whether the ad shows all that a schedd did up to that time.
bool is_newer_than(const SlotAd& ad, std::int64_t time) {
  return ad.integer(attr::kLastHeardFrom) >= time + kAdLag;
}

/// Whether a schedd can make no more claims on the slot's leftovers that the ads could fail to show.
bool is_filled(const PendingMatch& match, const SlotAd& ad, std::int64_t now) {
  return match.fills_until == 0 || now > match.fills_until + kAdLag || is_newer_than(ad, match.fills_until);
}

/// A partitionable slot that a schedd has claimed as a whole keeps its claim id, so there only a new child,
/// or an ad from after the match, shows that the schedd has dealt with it.
bool is_id_spent(const PendingMatch& match, SlotPosition position, const LiveSlot& slot, const SlotAd& ad,
                 SlotFinder& finder) {
  if (!finder.offers(position, match)) return true;
  return ad.is_partitionable() && ad.is_claimed() &&
         (finder.new_claims(slot, match) > 0 || is_newer_than(ad, match.starts_until));
}

std::optional<std::uint32_t> claims_on_offer(const LiveSlot& slot) {
  if (slot.is_unreadable) return 0;
  // A dynamic slot that is not claimed is about to be, or about to go.
  if (slot.is_dynamic && !slot.is_claimed) return 0;
  if (slot.is_offline) return std::nullopt;
  return static_cast<std::uint32_t>(slot.claim_ids.size());
}

}  // namespace

std::string claim_digest(std::string_view claim_id) {
  constexpr std::size_t kBytes = 12;
  return cedar::to_hex(cedar::sha256(claim_id).substr(0, kBytes));
}

std::vector<std::string> PendingMatches::slots_overdue(Time now) const {
  std::vector<std::string> names;
  for (const Entry& entry : entries_) {
    if (now >= entry.expires) names.push_back(entry.match.slot);
  }
  return names;
}

void PendingMatches::reconcile(const LiveSlots& slots, Time now, cycle::Snapshot& snapshot) {
  classad::Evaluator evaluator{{.now = snapshot.now}};
  SlotFinder finder{slots};
  snapshot.slots.clear();
  snapshot.pending.clear();
  snapshot.slots.reserve(slots.size());
  for (const LiveSlot& slot : slots) snapshot.slots.push_back({slot.wire.ad, claims_on_offer(slot)});
  for (const Entry& entry : entries_) finder.watch(entry.match.slot);
  finder.find_children();

  const auto is_over = [&](const PendingMatch& match, Time& expires) {
    if (now >= expires) return true;
    const auto slot = finder.slot_of(match);
    if (!slot) return false;  // Another collector may yet show the slot as it was.
    const SlotAd ad{slots[*slot].wire.ad, evaluator};
    const bool id_spent = is_id_spent(match, *slot, slots[*slot], ad, finder);
    bool shown = id_spent;
    const bool is_granted = match.claim_number > 0;
    if (is_granted && !id_spent && is_newer_than(ad, match.starts_until)) return true;
    if (ad.is_partitionable()) {
      const bool is_final = id_spent && is_filled(match, ad, snapshot.now);
      // The parent's ad can arrive before that of its new child, which a slot constraint may hide for good.
      if (is_final) expires = std::min(expires, now + kChildLag);
      const bool has_all_children =
          finder.claimed_children(slots[*slot]) >= ad.integer(attr::kNumDynamicSlots).value_or(0);
      shown = (is_final && has_all_children) ||
              (is_granted && finder.new_claims(slots[*slot], match) >= match.claim_number);
    } else if (ad.is_claimed()) {
      const bool held = ad.holder() == match.submitter;
      const bool coming = ad.successor() == match.submitter;
      shown = (held && !match.same_holder) || (id_spent && !coming);
    }
    if (shown && id_spent) return true;
    // What is left of a partitionable slot is unknown meanwhile, so its other claim ids wait too.
    snapshot.slots[*slot].claims = 0;
    if (!shown && !match.same_holder) {
      snapshot.pending.push_back({match.submitter, match.weight, match.concurrency_limits, match.amounts,
                                  match.spread_set, *slot, match.slack});
    }
    return false;
  };
  std::vector<Entry> all = std::exchange(entries_, {});
  for (Entry& entry : all) {
    if (!is_over(entry.match, entry.expires)) entries_.push_back(std::move(entry));
  }
}

void PendingMatches::restore(const accounting::Store& store, std::chrono::seconds timeout) {
  if (is_restored_) return;
  const Time now = std::chrono::steady_clock::now();
  for (PendingMatch& match : store.pending_matches()) {
    const std::chrono::seconds left{match.expires - std::time(nullptr)};
    add(std::move(match), now + std::min(left, timeout));
  }
  is_restored_ = true;
  store_has_some_ = !entries_.empty();
}

void PendingMatches::save(accounting::Store& store, std::vector<PendingMatch> about_to_go) {
  std::vector<PendingMatch> all = std::move(about_to_go);
  for (const Entry& entry : entries_) all.push_back(entry.match);
  if (all.empty() && !store_has_some_) return;
  store.set_pending_matches(all);
  store_has_some_ = !all.empty();
}

}  // namespace parley::pool
