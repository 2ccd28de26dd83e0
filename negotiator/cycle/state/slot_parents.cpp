#include "negotiator/cycle/state/slot_parents.hpp"

#include <boost/unordered/unordered_flat_map.hpp>

#include "classad/ascii.hpp"
#include "negotiator/ads/ad_reader.hpp"
#include "negotiator/ads/attributes.hpp"
#include "negotiator/match/mentions.hpp"

namespace parley::cycle {
namespace {

using classad::Ad;

/// Empty if the slot does not tell.
std::string place_of(const AdReader& slot) {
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

std::string parent_name(std::string_view slot_name) {
  const std::size_t host = std::min(slot_name.find('@'), slot_name.size());
  const std::size_t suffix = slot_name.rfind('_', host);
  return suffix == std::string_view::npos
             ? ""
             : std::string{slot_name.substr(0, suffix)}.append(slot_name.substr(host));
}

// Names come first, since several pilots on one machine all call their slot number 1.
SlotParents::SlotParents(std::span<const AdvertisedSlot> slots, classad::Evaluator& evaluator)
    : family_of_(slots.size(), kNone) {
  boost::unordered_flat_map<std::string, std::uint32_t> by_name;
  boost::unordered_flat_map<std::string, std::uint32_t> by_place;
  for (std::uint32_t i = 0; i < slots.size(); ++i) {
    const AdReader slot{slots[i].ad, evaluator};
    if (!slot.holds(attr::kPartitionableSlot)) continue;
    family_of_[i] = static_cast<std::uint32_t>(families_.size());
    families_.push_back({i});
    by_name.emplace(slot.text(attr::kName).value_or(""), family_of_[i]);
    by_place.emplace(place_of(slot), family_of_[i]);
  }
  const auto find = [](const auto& known, const std::string& key) {
    const auto found = known.find(key);
    return found != known.end() && !key.empty() ? found->second : kNone;
  };
  for (std::uint32_t i = 0; i < slots.size() && !families_.empty(); ++i) {
    std::uint32_t& family = family_of_[i];
    if (family != kNone) continue;
    const AdReader slot{slots[i].ad, evaluator};
    family = find(by_name, parent_name(slot.text(attr::kName).value_or("")));
    if (family == kNone && slot.holds(attr::kDynamicSlot)) family = find(by_place, place_of(slot));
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
