#include "negotiator/cycle/empty_pool/emptied_slots.hpp"

#include <boost/unordered/unordered_flat_map.hpp>

#include "negotiator/ads/ad_reader.hpp"
#include "negotiator/ads/attributes.hpp"
#include "negotiator/ads/slot_ad.hpp"
#include "negotiator/cycle/state/slot_parents.hpp"
#include "negotiator/match/resources.hpp"

namespace parley::cycle {
namespace {

using classad::Ad;
using classad::Value;

Ad vacancy(classad::Arena& arena) {
  classad::AdBuilder ad{arena};
  ad.set(attr::kState.spelling(), Value::string("Unclaimed"))
      .set(attr::kActivity.spelling(), Value::string("Idle"));
  for (const classad::Name& name : SlotAd::kOfClaim) ad.set(name.spelling(), Value::undefined());
  return ad.build();
}

class Emptier {
 public:
  Emptier(const PoolView& pool, const CycleSettings& settings, Absent absent, classad::Arena& arena,
          classad::ExprPool& expressions)
      : pool_{pool},
        arena_{arena},
        evaluator_{settings.environment(pool.now)},
        vacancy_{vacancy(arena)},
        childless_{
            classad::AdBuilder{arena}.set(attr::kNumDynamicSlots.spelling(), Value::integer(0)).build()},
        absent_{absent},
        expressions_{expressions} {}

  void run(std::vector<AdvertisedSlot>& slots, std::vector<SlotPosition>& sources) && {
    const SlotParents parents{pool_.slots, evaluator_};
    for (const SlotPosition i : pool_.slots.indexes()) {
      if (parents.family_of(i) != nullptr) continue;
      slots.push_back(offered(vacated(pool_.slots[i].ad), pool_.slots[i].ad));
      sources.push_back(i);
    }
    for (const SlotParents::Family& family : parents.families()) {
      slots.push_back(offered(restored(family), pool_.slots[family.parent].ad));
      sources.push_back(family.parent);
    }
  }

 private:
  AdvertisedSlot offered(const Ad& emptied, const Ad& advertised) {
    const SlotAd slot{advertised, evaluator_};
    const bool is_offline = slot.is_offline();
    const bool is_draining = slot.is_draining();
    if (!is_offline && !is_draining) {
      const bool changes_hands = slot.is_in_state("Matched") || slot.is_in_state("Preempting");
      return {changes_hands && is_shut(advertised) ? reopened(emptied, false) : emptied};
    }
    if (absent_ == Absent::stay_away) return {emptied, is_offline ? std::optional{0U} : std::nullopt};
    return {reopened(emptied, is_draining && !is_shut(advertised))};
  }

  /// A startd advertises this in place of its Requirements while it takes no claim.
  static bool is_shut(const Ad& slot) {
    const classad::Expr* requirements = slot.find(attr::kRequirements);
    const auto* literal = requirements != nullptr ? requirements->as<classad::Literal>() : nullptr;
    return literal != nullptr && !literal->value.holds();
  }

  /// A drain can come with a Start of its own, which hides the usual one.
  Ad reopened(const Ad& slot, bool hides_start) {
    classad::AdBuilder layer{arena_};
    layer.set(attr::kState.spelling(), Value::string("Unclaimed"))
        .set(attr::kActivity.spelling(), Value::string("Idle"))
        .set(attr::kDraining.spelling(), Value::boolean(false))
        .set(attr::kOffline.spelling(), Value::boolean(false));
    if (hides_start || !slot.defines(attr::kStart)) layer.set(attr::kStart.spelling(), Value::boolean(true));
    if (is_shut(slot)) {
      const auto* usual =
          slot.defines(attr::kWithinResourceLimits) ? "START && WithinResourceLimits" : "START";
      layer.set(attr::kRequirements.spelling(), expressions_.parse(usual, classad::Syntax::new_strings));
    }
    return layer.build(&arena_.make<Ad>(slot));
  }

  [[nodiscard]] Ad vacated(const Ad& slot) const {
    return SlotAd::names_a_claim(slot) ? vacancy_.over(&slot) : slot;
  }

  Ad restored(const SlotParents::Family& family) {
    const Ad& parent = arena_.make<Ad>(vacated(pool_.slots[family.parent].ad));
    const Ad& base = arena_.make<Ad>(childless_.over(&parent));
    children_.clear();
    for (const SlotPosition child : family.children) children_.push_back(&pool_.slots[child].ad);
    const match::Resources& resources = catalog_.of(base, evaluator_);
    const auto amounts = arena_.array<const classad::Expr*>(resources.list.size());
    for (std::size_t i = 0; i < amounts.size(); ++i) {
      const match::Resource& resource = resources.list[i];
      const auto amount = [&](const Ad& ad, const classad::Name& name) {
        return AdReader{ad, evaluator_}.number(name).value_or(0);
      };
      double total = amount(base, resource.name);
      for (const Ad* child : children_) total += amount(*child, resource.name);
      amounts[i] = &make_literal(arena_, match::amount_value(std::max(total, amount(base, resource.total))));
    }
    return {layout_of(resources), amounts.data(), &with_devices_of(children_, base, resources, arena_)};
  }

  // The catalog's own layouts end with this object, and the ads must not.
  const classad::Layout& layout_of(const match::Resources& resources) {
    const classad::Layout*& layout = layouts_[&resources];
    if (layout != nullptr) return *layout;
    std::vector<classad::Name> names;
    names.reserve(resources.list.size());
    for (const match::Resource& resource : resources.list)
      names.emplace_back(arena_.copy(resource.name.spelling()));
    return *(layout = &classad::Layout::make(arena_, names));
  }

  const PoolView& pool_;
  classad::Arena& arena_;
  classad::Evaluator evaluator_;
  Ad vacancy_;
  Ad childless_;
  Absent absent_;
  classad::ExprPool& expressions_;
  match::ResourceCatalog catalog_;
  std::vector<const Ad*> children_;
  boost::unordered_flat_map<const match::Resources*, const classad::Layout*> layouts_;
};

}  // namespace

EmptiedSlots::EmptiedSlots(const PoolView& pool, const CycleSettings& settings, Absent absent) : view_{pool} {
  Emptier{pool, settings, absent, arena_, expressions_}.run(slots_, sources_);
  view_.slots = AdvertisedSlots{slots_};
  view_.pending = {};
  view_.set_members = {};
}

}  // namespace parley::cycle
