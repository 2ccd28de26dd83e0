#pragma once

#include <optional>
#include <string>

#include "negotiator/cycle/model/snapshot.hpp"
#include "negotiator/pool/live/significant_attributes.hpp"

namespace parley::pool {

/// What to ask the collector for of slots that cannot be matched. Accounting reads them, and so does the
/// question whether a job would fit an empty pool. The collector adds whatever the named attributes refer to.
class SlotProjection {
 public:
  /// An expression that gives the names for a slot; empty while all attributes of all slots are needed.
  [[nodiscard]] std::string expression(const cycle::CycleSettings& settings) const;

  /// Notes what a cycle on this pool reads. Returns whether the former expression lacked any of it.
  /// `of_slots` is what read_by() gives for the pool's slots.
  bool learn(const cycle::Snapshot& pool, const cycle::CycleSettings& settings, const Names& of_slots);
  /// What these slots' own expressions and resources read.
  [[nodiscard]] static Names read_by(const LiveSlots& slots);

  /// What this job may seek in a slot, and the expression leaves out: a list of names, or an empty text for
  /// all attributes. Nothing if the expression covers the job.
  [[nodiscard]] std::optional<std::string> missing_for(const classad::Ad& job,
                                                       const cycle::CycleSettings& settings) const;

 private:
  RecentNames names_;
};

}  // namespace parley::pool
