#pragma once

#include <deque>
#include <optional>
#include <vector>

#include "negotiator/cycle/explain/batch_reasons.hpp"
#include "negotiator/cycle/partitions/offers.hpp"
#include "negotiator/cycle/partitions/shared_lookout.hpp"
#include "negotiator/cycle/policies/sharing_run.hpp"

namespace parley::cycle {

/// Negotiates a pool's partitions one after another. Each has a cycle of its own, on its slots and on the
/// jobs that suit them and are still idle.
class PartitionedPool {
 public:
  /// Indexes the slots of every partition, and enters those in `whole`. `lists_every_job` is the snapshot's.
  PartitionedPool(CycleParts& whole, EmptyPool& empty_pool, match::MatcherFactory make_matcher,
                  bool lists_every_job);
  PartitionedPool(const PartitionedPool&) = delete;
  PartitionedPool& operator=(const PartitionedPool&) = delete;

  /// Call it once, and before the rest.
  [[nodiscard]] Plan share_out();

  /// Why the jobs of a batch that is left got no slot. A limit that keeps them from a slot with room says
  /// more than a busy partition does; of several, that of the last partition counts.
  [[nodiscard]] Rejection reason_of(const IdleQueue& queue, const JobBatch& batch);
  /// The reason in each partition that may suit them, each with the partition's name.
  [[nodiscard]] std::vector<Rejection> reasons_of(const IdleQueue& queue, const JobBatch& batch);

  /// Changes figures that were worked out for the whole pool, so that their quotas and allocations are the
  /// sums of the partitions', in the pool's weight.
  void sum_up(std::vector<accounting::GroupFigures>& groups);
  /// What the delivered matches of the whole pool come to in one partition.
  [[nodiscard]] Outcome outcome_in(PartitionId id, std::span<const Match> delivered);
  /// Adds those of all partitions to the whole pool's outcome.
  void add_to(Outcome& outcome);

  [[nodiscard]] const FairShare& fair_share_in(PartitionId id) const {
    return members_[id].run->fair_share();
  }

 private:
  struct Member {
    Member(CycleParts& whole, const PoolPart& its_part, match::MatcherFactory make_matcher);

    PoolPart part;
    CycleParts parts;
    double to_pool_weight = 1;  ///< What a unit of its weight is in the pool's, on average.
    // From its turn on.
    std::optional<SharingRun> run;
    std::optional<BatchReasons> reasons;
  };

  [[nodiscard]] Rejection most_telling_reason(const IdleQueue& queue, const JobBatch& batch);
  [[nodiscard]] std::optional<Rejection> reason_in(Member& member, const IdleQueue& queue,
                                                   const JobBatch& batch, bool is_hopeless);
  void pass_on_findings(const Member& member);

  CycleParts& whole_;
  EmptyPool& empty_pool_;
  Seating seating_;
  std::deque<Member> members_;
  std::optional<SharedLookout> lookout_;
  std::optional<Offers> offers_;
};

}  // namespace parley::cycle
