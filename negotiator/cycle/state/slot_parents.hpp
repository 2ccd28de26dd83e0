#pragma once

#include <cstdint>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "negotiator/cycle/model/snapshot.hpp"
#include "negotiator/match/resources.hpp"

namespace parley::cycle {

/// "slot1@node7" for "slot1_3@node7"; empty for a name that is no dynamic slot's.
[[nodiscard]] std::string parent_name(std::string_view slot_name);

/// Which dynamic slots were carved from which partitionable ones. Slots are positions in the snapshot.
class SlotParents {
 public:
  struct Family {
    std::uint32_t parent;
    boost::container::small_vector<std::uint32_t, 6> children{};
  };

  SlotParents(std::span<const AdvertisedSlot> slots, classad::Evaluator& evaluator);

  [[nodiscard]] std::span<const Family> families() const { return families_; }
  /// Null for a slot that is neither a parent nor a child.
  [[nodiscard]] const Family* family_of(std::size_t slot) const {
    return family_of_[slot] != kNone ? &families_[family_of_[slot]] : nullptr;
  }
  /// The slot's parent, or else the slot itself.
  [[nodiscard]] std::size_t host_of(std::size_t slot) const {
    const Family* family = family_of(slot);
    return family != nullptr ? family->parent : slot;
  }

 private:
  static constexpr std::uint32_t kNone = UINT32_MAX;

  std::vector<Family> families_;
  std::vector<std::uint32_t> family_of_;
};

/// `parent` with the devices that `children` hold: AvailableGPUs and its kin list only a slot's own. The
/// result lives in `arena`, unless it is `parent`.
[[nodiscard]] const classad::Ad& with_devices_of(std::span<const classad::Ad* const> children,
                                                 const classad::Ad& parent, const match::Resources& resources,
                                                 classad::Arena& arena);

}  // namespace parley::cycle
