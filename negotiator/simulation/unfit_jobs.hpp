#pragma once

#include <set>
#include <utility>

#include "negotiator/simulation/machines.hpp"
#include "negotiator/simulation/model.hpp"

namespace parley::simulation {

/// Knows which jobs no slot of the empty pool would take, as the reasons of a cycle at the first submission
/// tell.
class UnfitJobs {
 public:
  UnfitJobs(const Machines& machines, const Workload& workload, const Model& model);

  [[nodiscard]] bool contains(const Job& job) const { return unfit_.contains({job.queue, job.kind}); }
  /// Whether the job or the pool reads the clock, so that it may fit at another time.
  [[nodiscard]] bool depends_on_time(const Job& job) const { return reads_clock_[job.kind.value()]; }

 private:
  std::set<std::pair<QueueIndex, KindIndex>> unfit_;
  std::vector<bool> reads_clock_;  ///< By kind.
};

}  // namespace parley::simulation
