#include "negotiator/pool/live/slot_changes.hpp"

#include <algorithm>

namespace parley::pool {
namespace {

using cycle::SlotPosition;

/// The places of the slots that have one name. Nearly always there is one at most.
auto places_named(const LiveSlots& slots, std::string_view name) {
  const auto named = std::ranges::equal_range(slots, name, std::less{}, &LiveSlot::name);
  return std::pair{static_cast<std::size_t>(named.begin() - slots.begin()),
                   static_cast<std::size_t>(named.end() - slots.begin())};
}

/// What a partitionable slot's latest ad says of its dynamic slots.
struct ParentNews {
  std::string startd;
  std::int64_t heard = 0;
  std::optional<std::int64_t> children{};
  std::optional<SlotNames> child_names{};  ///< A startd may be told not to list them.
  std::int64_t children_seen = 0;
};

ParentNews news_of_parent(const LiveSlot& slot, const SlotAd& ad) {
  ParentNews parent{slot.startd, slot.heard, ad.integer(attr::kNumDynamicSlots)};
  const classad::Expr* names = slot.wire.ad.find(attr::kChildName);
  const auto* list = names != nullptr ? names->as<classad::ListExpr>() : nullptr;
  if (list == nullptr && parent.children != 0) return parent;
  parent.child_names.emplace();
  if (list == nullptr) return parent;
  for (const classad::Expr* item : list->items) {
    if (const auto* name = item->as<classad::Literal>())
      parent.child_names->emplace(name->value.text().value_or(""));
  }
  return parent;
}

class SlotMerger {
 public:
  SlotMerger(LiveSlots& slots, const SlotSelection& asked)
      : slots_{slots}, asked_{asked}, fates_(slots.size()) {}

  void drop_unlisted(const Listing& listing) {
    for (std::size_t i = 0; i < fates_.size(); ++i) {
      if (!listing.is_current[i]) fates_[i] = Fate::gone;
    }
  }

  /// The collector would have sent these if it still had them.
  void drop_those_asked_for() {
    for (std::size_t i = 0; asked_.since && i < fates_.size(); ++i) {
      if (at(i).heard >= *asked_.since) fates_[i] = Fate::gone;
    }
    for (const std::string& name : asked_.names) {
      for (auto [i, end] = places_named(slots_, name); i < end; ++i) fates_[i] = Fate::gone;
    }
  }

  void leave_out(const LiveSlot& slot) {
    note_parent(slot);
    if (const auto place = former_place_of(slot)) fates_[*place] = Fate::gone;
  }

  void take(LiveSlot slot) {
    note_parent(slot);
    const auto place = former_place_of(slot);
    if (!place) return added_.push_back(std::move(slot));
    LiveSlot& former = at(*place);
    // An update need not bring a private ad, and then the collector keeps the one that it had.
    if (slot.claim_ids.empty() && !asked_.names.contains(slot.name)) {
      slot.claim_ids = std::move(former.claim_ids);
      slot.child_claim_ids = std::move(former.child_claim_ids);
    }
    former = std::move(slot);
    fates_[*place] = Fate::renewed;
  }

  /// New claim ids mean that the slot has changed, whatever time its ad carries.
  void compare(const SlotClaims& lone) {
    const auto differs = [&](const LiveSlot& slot) {
      return slot.startd == lone.startd &&
             (slot.claim_ids != lone.claim_ids || slot.child_claim_ids != lone.child_claim_ids);
    };
    for (auto [i, end] = places_named(slots_, lone.name); i < end; ++i) {
      if (fates_[i] != Fate::gone && differs(at(i))) doubted_.insert(lone.name);
    }
    if (std::ranges::any_of(std::ranges::equal_range(added_, lone.name, {}, &LiveSlot::name), differs))
      doubted_.insert(lone.name);
  }

  /// A dynamic slot goes without a word, but its parent's next ad lacks it.
  void drop_departed_children(const LiveSlots& left_out) {
    if (parents_.empty()) return;
    for (const LiveSlot& slot : added_) count_child(slot);
    for (const LiveSlot& slot : left_out) count_child(slot);
    std::vector<std::pair<std::size_t, const ParentNews*>> silent;
    for (std::size_t i = 0; i < fates_.size(); ++i) {
      const ParentNews* parent = fates_[i] != Fate::gone ? count_child(at(i)) : nullptr;
      if (parent != nullptr && fates_[i] == Fate::kept) silent.emplace_back(i, parent);
    }
    for (const auto& [i, parent] : silent) {
      const LiveSlot& child = at(i);
      const bool is_own = parent->startd == child.startd;
      const bool is_accounted_for = parent->child_names ? parent->child_names->contains(child.name)
                                                        : parent->children == parent->children_seen;
      if (is_own && is_accounted_for) continue;
      if (is_own && parent->child_names && parent->heard > child.heard) {
        fates_[i] = Fate::gone;
      } else {
        doubted_.insert(child.name);
      }
    }
  }

  SlotNames finish() {
    std::size_t left = 0;
    for (std::size_t i = 0; i < fates_.size(); ++i) {
      if (fates_[i] == Fate::gone) continue;
      if (left != i) at(left) = std::move(at(i));
      ++left;
    }
    // Merging from the back needs no second list.
    slots_.resize(left + added_.size());
    for (std::size_t to = slots_.size(); !added_.empty();) {
      if (left > 0 && comes_before(added_.back(), at(left - 1))) {
        at(--to) = std::move(at(--left));
      } else {
        at(--to) = std::move(added_.back());
        added_.pop_back();
      }
    }
    return std::move(doubted_);
  }

 private:
  enum class Fate : std::uint8_t { kept, renewed, gone };

  LiveSlot& at(std::size_t place) { return slots_[SlotPosition{place}]; }

  /// A slot of the same name from another address may be another startd's, or this one's before a restart.
  std::optional<std::size_t> former_place_of(const LiveSlot& slot) {
    const auto [begin, end] = places_named(slots_, slot.name);
    for (std::size_t i = begin; i < end; ++i) {
      if (fates_[i] != Fate::renewed && at(i).startd == slot.startd) return i;
    }
    for (std::size_t i = begin; i < end; ++i) {
      if (fates_[i] == Fate::kept) doubted_.insert(slot.name);
    }
    return std::nullopt;
  }

  void note_parent(const LiveSlot& slot) {
    const SlotAd ad{slot.wire.ad, evaluator_};
    if (ad.is_partitionable()) parents_.insert_or_assign(slot.name, news_of_parent(slot, ad));
  }

  /// Returns its parent, if there is news of that.
  const ParentNews* count_child(const LiveSlot& slot) {
    const auto found = slot.parent.empty() ? parents_.end() : parents_.find(slot.parent);
    if (found == parents_.end()) return nullptr;
    if (found->second.startd == slot.startd) ++found->second.children_seen;
    return &found->second;
  }

  LiveSlots& slots_;
  const SlotSelection& asked_;
  std::vector<Fate> fates_;
  std::vector<LiveSlot> added_;
  boost::unordered_flat_map<std::string, ParentNews, classad::TextHash> parents_;
  SlotNames doubted_;
  classad::Evaluator evaluator_;
};

}  // namespace

Listing compare_with_list(const LiveSlots& slots, std::span<const ListedSlot> listed, std::int64_t since) {
  Listing listing{.is_current = std::vector<bool>(slots.size())};
  for (const auto& [name, heard] : listed) {
    if (heard >= since) continue;
    const auto [begin, end] = places_named(slots, name);
    std::size_t i = begin;
    while (i < end && (listing.is_current[i] || slots[SlotPosition{i}].heard != heard)) ++i;
    if (i < end) listing.is_current[i] = true;
    // The list does not tell namesakes apart.
    if (i == end || end - begin > 1) listing.missed.emplace(name);
    listing.shows_late_ads |= i == end && end > begin;
  }
  return listing;
}

SlotNames apply_news(LiveSlots& slots, SlotNews news, const SlotSelection& asked, const Listing* listing) {
  SlotMerger merger{slots, asked};
  if (listing != nullptr) merger.drop_unlisted(*listing);
  merger.drop_those_asked_for();
  for (const LiveSlot& slot : news.left_out) merger.leave_out(slot);
  for (LiveSlot& slot : news.slots) merger.take(std::move(slot));
  for (const SlotClaims& lone : news.lone_claims) merger.compare(lone);
  if (listing == nullptr && asked.since) merger.drop_departed_children(news.left_out);
  return merger.finish();
}

}  // namespace parley::pool
