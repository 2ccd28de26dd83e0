#include "negotiator/cycle/state/slot_parents.hpp"

#include <boost/unordered/unordered_flat_map.hpp>

#include "classad/ascii.hpp"
#include "negotiator/ads/slot_ad.hpp"
#include "negotiator/match/mentions.hpp"

namespace parley::cycle {
namespace {

using classad::Ad;

/// The SlotID and Machine, which a dynamic slot shares with its parent; empty if the slot does not tell.
std::string id_and_machine(const SlotAd& slot) {
  const auto id = slot.integer(attr::kSlotId);
  const auto machine = slot.text(attr::kMachine);
  return id && machine ? std::to_string(*id) + '@' + ascii::lower(*machine) : "";
}

Ad with_list_of(std::span<const Ad* const> children, const Ad& parent, const classad::Name& list,
                classad::Arena& arena) {
  classad::AdBuilder layer{arena};
  std::vector<const classad::Expr*> devices;
  const auto add = [&](const Ad& holder) {
    const classad::Expr* definition = holder.find(list);
    const auto* items = definition != nullptr ? definition->as<classad::ListExpr>() : nullptr;
    if (items == nullptr) return;
    for (const classad::Expr* item : items->items) {
      devices.push_back(item);
      const auto named = match::as_plain_reference(*item);
      if (const classad::Expr* properties = named ? holder.find(named->name) : nullptr)
        layer.set(named->name.spelling(), *properties);
    }
  };
  add(parent);
  for (const Ad* child : children) add(*child);
  const classad::Expr node{.kind = classad::Kind::list, .constant = false};
  return layer
      .set(list.spelling(), arena.make<classad::ListExpr>(node, arena.copy<const classad::Expr*>(devices)))
      .build(&parent);
}

}  // namespace

// Names come first, since several pilots on one machine all call their slot number 1.
SlotParents::SlotParents(AdvertisedSlots slots, classad::Evaluator& evaluator)
    : family_of_(slots.size(), kNone) {
  boost::unordered_flat_map<std::string, std::uint32_t> by_name;
  boost::unordered_flat_map<std::string, std::uint32_t> by_id_and_machine;
  for (const SlotPosition i : slots.indexes()) {
    const SlotAd slot{slots[i].ad, evaluator};
    if (!slot.is_partitionable()) continue;
    family_of_[i] = static_cast<std::uint32_t>(families_.size());
    families_.push_back({i});
    by_name.emplace(slot.name(), family_of_[i]);
    by_id_and_machine.emplace(id_and_machine(slot), family_of_[i]);
  }
  const auto find = [](const auto& known, const std::string& key) {
    const auto found = known.find(key);
    return found != known.end() && !key.empty() ? found->second : kNone;
  };
  if (families_.empty()) return;
  for (const SlotPosition i : slots.indexes()) {
    std::uint32_t& family = family_of_[i];
    if (family != kNone) continue;
    const SlotAd slot{slots[i].ad, evaluator};
    family = find(by_name, parent_name(slot.name()));
    if (family == kNone && slot.is_dynamic()) family = find(by_id_and_machine, id_and_machine(slot));
    if (family != kNone) families_[family].children.push_back(i);
  }
}

const Ad& with_devices_of(std::span<const Ad* const> children, const Ad& parent,
                          const match::Resources& resources, classad::Arena& arena) {
  const Ad* result = &parent;
  for (const match::Resource& resource : resources.list) {
    if (parent.defines(resource.available))
      result = &arena.make<Ad>(with_list_of(children, *result, resource.available, arena));
  }
  return *result;
}

}  // namespace parley::cycle
