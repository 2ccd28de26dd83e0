#pragma once

#include <map>
#include <optional>
#include <set>
#include <tuple>
#include <vector>

#include "negotiator/pool/live/slot_lines.hpp"
#include "negotiator/simulation/startds.hpp"

namespace parley::simulation {

/// Lists the slots for each cycle, as they are at that moment.
///
/// Most slots of a busy pool are claims. While none can be preempted, one ad stands for all that are alike.
class Collector {
 public:
  struct Source {
    MachineIndex machine;
    std::optional<ClaimIndex> claim{};
  };

  Collector(Startds& startds, const Model& model);

  /// For a claim that has its first job, and for one that is about to be released.
  void add(ClaimIndex claim);
  void remove(ClaimIndex claim);

  /// The ads last until the next call.
  void list_slots(bool any_job_is_idle, cycle::Snapshot& snapshot);
  // These go by the latest list.
  [[nodiscard]] const Source& source_of(cycle::SlotPosition slot) const { return sources_[slot]; }
  /// Of its own ad or, if it is static and claimed, of its claim's, which must have been listed.
  [[nodiscard]] cycle::SlotPosition position_of(MachineIndex machine) const {
    return positions_[machine].value();
  }
  [[nodiscard]] pool::SlotNaming names() const;

 private:
  /// The queue, the weight, the concurrency limits, and the amounts with the names of their resources.
  using Likeness = std::tuple<QueueIndex, double, std::string, const match::Resources*, match::Amounts>;

  [[nodiscard]] Likeness likeness_of(ClaimIndex claim) const;
  [[nodiscard]] classad::Ad with_children(MachineIndex machine);

  Startds& startds_;
  bool lists_children_;
  bool reads_only_totals_;  ///< Of the claims that are not preempted.
  bool may_preempt_;
  std::map<Likeness, std::set<ClaimIndex>> alike_;
  classad::Arena arena_;
  IndexedVector<cycle::SlotPosition, Source> sources_;
  IndexedVector<MachineIndex, std::optional<cycle::SlotPosition>> positions_;
};

}  // namespace parley::simulation
