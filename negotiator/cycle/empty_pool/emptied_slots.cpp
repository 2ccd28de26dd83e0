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
  Emptier(const PoolView& pool, const CycleSettings& settings, classad::Arena& arena)
      : pool_{pool},
        arena_{arena},
        evaluator_{settings.environment(pool.now)},
        vacancy_{vacancy(arena)},
        childless_{
            classad::AdBuilder{arena}.set(attr::kNumDynamicSlots.spelling(), Value::integer(0)).build()} {}

  void run(std::vector<AdvertisedSlot>& slots, std::vector<SlotPosition>& sources) && {
    const SlotParents parents{pool_.slots, evaluator_};
    for (const SlotPosition i : pool_.slots.indexes()) {
      if (parents.family_of(i) != nullptr) continue;
      slots.push_back({vacated(pool_.slots[i].ad)});
      sources.push_back(i);
    }
    for (const SlotParents::Family& family : parents.families()) {
      slots.push_back({restored(family)});
      sources.push_back(family.parent);
    }
  }

 private:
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
  match::ResourceCatalog catalog_;
  std::vector<const Ad*> children_;
  boost::unordered_flat_map<const match::Resources*, const classad::Layout*> layouts_;
};

}  // namespace

EmptiedSlots::EmptiedSlots(const PoolView& pool, const CycleSettings& settings) : view_{pool} {
  Emptier{pool, settings, arena_}.run(slots_, sources_);
  view_.slots = AdvertisedSlots{slots_};
  view_.pending = {};
  view_.set_members = {};
}

}  // namespace parley::cycle
