#pragma once

#include <optional>
#include <span>
#include <string>
#include <vector>

#include "negotiator/cycle/placement/placer.hpp"

namespace parley::cycle {

/// Owns the parts that matching in one pool takes: the real pool, a partition of it, or the empty one. Each
/// is built from those above it. Code that makes matches is handed only the parts that it needs.
class CycleParts {
  // A partition borrows these from the whole pool.
  std::optional<PoolResources> own_resources_;
  std::optional<StepAllowances> own_allowances_;
  std::optional<ResourceCaps> own_caps_;

 public:
  /// Throws InputError if an ad's text, parsed only now, is bad. `make_matcher` is null for a pool whose
  /// matches are made in its partitions. Those are given it as `its_whole`.
  CycleParts(const CycleInputs& given, match::MatcherFactory make_matcher, CycleParts* its_whole = nullptr);
  CycleParts(const CycleParts&) = delete;
  CycleParts& operator=(const CycleParts&) = delete;

  /// For an index of some of its slots.
  [[nodiscard]] match::MatcherInputs matcher_inputs(MatchableSlots::Slots some);

  /// Those in which the matches are made, by PartitionId: its partitions, or else just these.
  [[nodiscard]] std::span<CycleParts* const> in_force() const {
    return partitions.empty() ? std::span{&self_, 1} : std::span{partitions};
  }
  /// Those of them that have the slot.
  [[nodiscard]] CycleParts& holding(SlotPosition slot) const;
  /// Those of the partition of that name; these if the name is empty.
  [[nodiscard]] CycleParts& named(std::string_view partition) const;
  /// Empty for the whole pool.
  [[nodiscard]] std::string partition_name() const {
    return inputs.part != nullptr ? inputs.part->partition.name : "";
  }
  /// Whether the queue passes a partition's own NEGOTIATOR_SUBMITTER_CONSTRAINT.
  [[nodiscard]] bool admits_submitter(std::uint32_t queue);
  /// The partition's own constraint that leaves the job out, if one does.
  [[nodiscard]] std::optional<Rejection> exclusion(JobPosition job);

  CycleInputs inputs;
  Warnings warnings;
  const PoolResources& resources;
  UsageTracker usage;
  classad::Evaluator evaluator;
  StepAllowances& allowances;
  SlotTable table;
  QuotaLimits limits;
  ResourceCaps& caps;
  MatchableSlots slots;
  Demand demand;
  Books books;
  Placer placer;
  std::vector<CycleParts*> partitions;

 private:
  CycleParts* self_ = this;
};

}  // namespace parley::cycle
