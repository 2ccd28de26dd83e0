#pragma once

#include <deque>
#include <map>
#include <memory>
#include <optional>
#include <span>
#include <vector>

#include "negotiator/cycle/empty_pool/emptied_slots.hpp"
#include "negotiator/cycle/explain/occupancy.hpp"

namespace parley::cycle {

/// Some slots that the cycle could not offer, as they would be if it could. It tells which jobs wait for
/// them. No match is ever made in it.
class SidePool {
 public:
  /// For each reason for which slots are absent, those slots, back and empty.
  [[nodiscard]] static std::map<Reason, std::unique_ptr<SidePool>> of_absent(const CycleParts& real);
  /// What is left on the slots that have had their match, if that covers `least`.
  [[nodiscard]] static std::unique_ptr<SidePool> of_leftovers(const CycleParts& real,
                                                              const Occupancy& occupancy,
                                                              const Amounts& least);

  explicit SidePool(const CycleInputs& real) : real_{real} {}

  [[nodiscard]] AdvertisedSlots slots() const { return AdvertisedSlots{pool_.slots}; }
  /// The position in the real pool of one of the absent slots.
  [[nodiscard]] SlotPosition source_of(SlotPosition side) const {
    return sources_[emptied_->source_of(side)];
  }
  /// Call it once. The result has a request for each of `jobs`, and a queue for each run of one queue's.
  [[nodiscard]] CycleParts& with_jobs(std::span<const JobPosition> jobs, match::MatcherFactory make_matcher);

  /// Changes the reason `was` to `is` for the jobs that match a slot here. Call it in place of with_jobs().
  void correct(std::span<Rejection> rejections, Reason was, Reason is, match::MatcherFactory make_matcher);

 private:
  CycleInputs real_;
  std::optional<CycleSettings> settings_;
  std::optional<EmptiedSlots> emptied_;
  IndexedVector<SlotPosition, AdvertisedSlot> absent_;
  IndexedVector<SlotPosition, SlotPosition> sources_;  ///< Of those.
  match::ResourceCatalog catalog_;
  std::deque<match::Overlay> leftovers_;
  Snapshot pool_;
  std::optional<CycleParts> parts_;
};

}  // namespace parley::cycle
