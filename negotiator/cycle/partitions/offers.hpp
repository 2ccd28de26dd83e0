#pragma once

#include <optional>
#include <vector>

#include "negotiator/cycle/partitions/suitability.hpp"

namespace parley::cycle {

/// Lends the whole pool's idle jobs to one partition after another, and takes back those that stay idle.
class Offers {
 public:
  /// `lists_every_job` is the snapshot's.
  Offers(CycleParts& whole, Suitability suitability, bool lists_every_job);

  /// Gives the partition the jobs that it may match, and its part of each queue's demand.
  void lend(CycleParts& partition);
  /// All but those that the partition has set aside.
  void take_back(CycleParts& partition);

  /// Whether some slot of the partition may be for the jobs of a batch of the whole pool.
  [[nodiscard]] bool may_suit(const CycleParts& partition, const IdleQueue& queue,
                              const JobBatch& batch) const;
  [[nodiscard]] const Suitability& suitability() const { return suitability_; }

 private:
  void lend(CycleParts& partition, std::span<IdleQueue> of_submitter);
  [[nodiscard]] bool suits(CycleParts& partition, const IdleQueue& queue, const IdleQueue& lent,
                           const JobBatch& batch);
  [[nodiscard]] double weight_of(const CycleParts& partition, const IdleQueue& queue, const JobBatch& batch);

  CycleParts& whole_;
  bool lists_every_job_;
  Suitability suitability_;
  std::vector<bool> has_offline_slots_;  ///< By partition.
  /// By variant, while the partitions weigh jobs as `weighed_for_` does.
  std::vector<std::optional<double>> weights_;
  const Partition* weighed_for_ = nullptr;
};

}  // namespace parley::cycle
