#pragma once

#include <optional>
#include <span>
#include <vector>

#include "negotiator/cycle/model/outcome.hpp"
#include "negotiator/cycle/state/slot_table.hpp"

namespace parley::cycle {

/// What the groups hold against their caps, in the whole pool.
///
/// A victim may take long to leave. So what a group loses to another makes no room until the ads show it, and
/// a slot that waits for its victim to leave counts for both.
class ResourceCaps {
 public:
  using CapId = std::size_t;

  /// `table` is that of the whole pool, and `usage` is as the table left it.
  ResourceCaps(const CycleInputs& inputs, const SlotTable& table, const UsageTracker& usage,
               Warnings& warnings);

  /// The caps of the group and of those above it, nearest first.
  [[nodiscard]] std::span<const CapId> binding(GroupId group) const { return binding_[group]; }
  [[nodiscard]] std::size_t resource_of(CapId cap) const { return caps_[cap].resource; }
  [[nodiscard]] double room_under(CapId cap) const { return caps_[cap].max - caps_[cap].held.total; }
  /// Whether the slot, or one of its dynamic slots, counts against the cap.
  [[nodiscard]] bool counts_claim_on(CapId cap, SlotPosition slot) const;

  /// Whether taking these amounts, in place of the victims, would pass the cap. Taking none never does.
  [[nodiscard]] bool is_passed(CapId cap, const Amounts& taken,
                               std::span<const SlotPosition> victims = {}) const;
  /// The first such cap that binds the group.
  [[nodiscard]] std::optional<CapId> first_passed(GroupId group, const Amounts& taken,
                                                  std::span<const SlotPosition> victims = {}) const;
  [[nodiscard]] Rejection refusal_by(CapId cap, const Amounts& taken) const;

  void add_match(GroupId group, const Amounts& taken, std::span<const SlotPosition> victims);
  /// `times` is -1 for room that is given up.
  void add_reservation(GroupId group, const Amounts& kept, double times);
  /// How often room has been given up. While this stays the same, what a cap refused stays refused.
  [[nodiscard]] std::size_t easings() const { return easings_; }

  /// Those that the slot ads show to be passed.
  [[nodiscard]] std::vector<PassedLimit> passed_by_claims() const;

 private:
  struct Count {
    GroupId group;
    std::size_t resource;
    double max;
    double claimed = 0;  ///< As the slot ads show it.
    Held held{};
  };

  void count_claims();
  void count_pending(std::span<const PendingClaim> pending);
  [[nodiscard]] bool counts_against(const Count& cap, SubmitterId holder) const;
  [[nodiscard]] double gain(const Count& cap, const Amounts& taken,
                            std::span<const SlotPosition> victims) const;

  const SlotTable& table_;
  const UsageTracker& usage_;
  std::vector<Count> caps_;  ///< Without those on a resource that no slot has.
  std::vector<std::vector<CapId>> binding_;
  std::size_t easings_ = 0;
};

}  // namespace parley::cycle
