#pragma once

#include <memory>
#include <optional>
#include <vector>

#include "negotiator/cycle/placement/cycle_parts.hpp"

namespace parley::cycle {

/// One more index, of the slots of all partitions.
///
/// Most jobs find nothing in most partitions, and a partition's own index would first have to work out the
/// job's class. Here that is done once for all. A partition is left out if its slots cannot be judged as the
/// others' are: if it has its own PREEMPTION_REQUIREMENTS, say, or preempts through parents.
class SharedLookout final : public Lookout {
 public:
  /// Offers itself to the partitions that it covers, which must have made no match yet.
  SharedLookout(CycleParts& whole, match::MatcherFactory make_matcher);

  [[nodiscard]] bool sees_hope(PartitionId partition, const CurrentJob& job, bool by_rank_only) override;
  void slot_changed(PartitionId partition, SlotId slot) override;

  /// The partitions in which the jobs of one of the whole pool's batches match no slot now.
  [[nodiscard]] match::PartSet hopeless_for(const IdleQueue& queue, const JobBatch& batch);

 private:
  void add_slots_of(CycleParts& partition);
  /// `submitter` is numbered as in the whole pool.
  [[nodiscard]] match::PartSet hopeless_among(std::span<const std::uint8_t> partitions, const CurrentJob& job,
                                              SubmitterId submitter, bool by_rank_only);
  /// Nothing if matching reads what a partition tells the job, such as its group's quota.
  [[nodiscard]] std::optional<match::AutoclusterId> autocluster_of(const CurrentJob& job);

  CycleParts& whole_;
  std::vector<match::Rules> rules_;  ///< The pool's, without the ranks.
  std::vector<std::uint8_t> covered_;
  std::vector<std::size_t> first_slot_;  ///< By partition.
  IndexedVector<SlotId, match::Slot> slots_;
  match::SlotParts parts_;
  std::optional<match::Dependencies> dependencies_;
  std::optional<match::Autoclusters> autoclusters_;
  std::vector<std::optional<match::AutoclusterId>> by_pools_autocluster_;
  std::unique_ptr<match::Matcher> matcher_;
};

}  // namespace parley::cycle
