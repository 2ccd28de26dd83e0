#pragma once

#include <memory>
#include <set>
#include <string>
#include <vector>

#include "negotiator/cycle/empty_pool/empty_pool.hpp"
#include "negotiator/cycle/placement/cycle_parts.hpp"
#include "negotiator/cycle/placement/fair_share.hpp"
#include "negotiator/cycle/state/group_allocator.hpp"

namespace parley::cycle {

/// Shares out a pool, or a partition, under the policies that its settings choose.
class SharingRun {
 public:
  /// The parts must have all their demand.
  explicit SharingRun(CycleParts& parts);

  /// Call it once. The plan has no grants yet. The submitters in `reserved_elsewhere` have a reservation in
  /// another partition.
  [[nodiscard]] Plan share_out(EmptyPool& empty_pool, const std::set<std::string>& reserved_elsewhere = {});

  [[nodiscard]] const FairShare& fair_share() const { return *fair_share_; }
  [[nodiscard]] GroupAllocator& allocator() { return allocator_; }
  /// Before any match or reservation.
  [[nodiscard]] const UsageTracker& usage_at_start() const { return usage_at_start_; }

 private:
  void activate_policies(EmptyPool& empty_pool, const std::set<std::string>& reserved_elsewhere);

  CycleParts& parts_;
  UsageTracker usage_at_start_;
  GroupAllocator allocator_;
  std::unique_ptr<FairShare> fair_share_;
  std::vector<std::unique_ptr<SharingHook>> hooks_;
};

}  // namespace parley::cycle
