#pragma once

#include <map>
#include <optional>
#include <set>
#include <string>
#include <utility>
#include <vector>

#include "negotiator/cycle/placement/cycle_parts.hpp"

namespace parley::cycle {

/// Joins the partitions' plans into the pool's.
///
/// Reservations are one list for the whole pool. A reserved job runs as soon as any free slot fits it, so it
/// is offered to the later partitions too. So is a deferred job, which would otherwise wait for one
/// machine while others stand empty.
class JointPlan {
 public:
  JointPlan(CycleParts& whole, const Seating& seating);

  /// The submitters that have a reservation in another partition than the one whose turn is next.
  [[nodiscard]] std::set<std::string> reserved_elsewhere(PartitionId next) const;
  /// Also takes over the jobs that the partition has set aside.
  void add(Plan plan, CycleParts& partition);
  [[nodiscard]] Plan finish() &&;

 private:
  /// A job that waits for its reservation, and how many matches had been made when it got that.
  struct Reserved {
    Rejection wait;
    std::size_t matches_before;
  };

  void offer_deferred_again(CycleParts& partition);
  void settle_deferred();
  [[nodiscard]] std::optional<Rejection> limit_filled_meanwhile(const DeferredJob& deferred,
                                                                const Books& books);
  void add_waiting(const accounting::Waiting& waiting);
  void settle(const Reserved& reserved);

  CycleParts& whole_;
  std::map<std::string, PartitionId> reserved_before_;  ///< By submitter, where the last cycle left them.
  std::vector<Reserved> reserved_;
  std::vector<std::pair<DeferredJob, CycleParts*>> deferred_;  ///< In the order made, with their partitions.
  Plan plan_;
};

}  // namespace parley::cycle
