#pragma once

#include <cstdint>
#include <span>
#include <vector>

#include <boost/container/small_vector.hpp>

#include "negotiator/cycle/model/snapshot.hpp"
#include "negotiator/match/resources.hpp"

namespace parley::cycle {

/// Which dynamic slots were carved from which partitionable ones.
class SlotParents {
 public:
  struct Family {
    SlotPosition parent;
    boost::container::small_vector<SlotPosition, 6> children{};
  };

  SlotParents(AdvertisedSlots slots, classad::Evaluator& evaluator);

  [[nodiscard]] std::span<const Family> families() const { return families_; }

  /// Null for a slot that is neither a parent nor a child.
  [[nodiscard]] const Family* family_of(SlotPosition slot) const {
    return family_of_[slot] != kNone ? &families_[family_of_[slot]] : nullptr;
  }

  [[nodiscard]] SlotPosition parent_or_self(SlotPosition slot) const {
    const Family* family = family_of(slot);
    return family != nullptr ? family->parent : slot;
  }

 private:
  static constexpr std::uint32_t kNone = UINT32_MAX;

  std::vector<Family> families_;
  IndexedVector<SlotPosition, std::uint32_t> family_of_;
};

/// `parent` with the devices that `children` hold: AvailableGPUs and its kin list only a slot's own. The
/// result lives in `arena`, unless it is `parent`.
[[nodiscard]] const classad::Ad& with_devices_of(std::span<const classad::Ad* const> children,
                                                 const classad::Ad& parent, const match::Resources& resources,
                                                 classad::Arena& arena);

}  // namespace parley::cycle
