#pragma once

#include <cstdint>
#include <map>
#include <set>
#include <tuple>
#include <utility>
#include <vector>

#include "negotiator/cycle/model/cycle_settings.hpp"
#include "negotiator/cycle/state/idle_queue.hpp"
#include "negotiator/cycle/state/usage_tracker.hpp"

namespace parley::cycle {

/// A queue's place in the order of turns. Under USE_GLOBAL_JOB_PRIOS a queue has one for each JobPrio, so
/// that the turns of a submitter's schedds can alternate.
struct ActiveQueue {
  IdleQueue* idle;
  const Submitter* submitter;
  std::int32_t job_prio = INT32_MIN;  ///< The highest goes first.
  // The jobs that the turn is for, as HTCondor's JOBPRIO_MIN and JOBPRIO_MAX give them.
  std::int32_t min_job_prio = INT32_MIN;
  std::int32_t max_job_prio = INT32_MAX;
  std::int32_t least_joined = job_prio;  ///< The lowest JobPrio that the place has ever been for.
  bool has_met_limit = false;            ///< Its submitter is in the tally already.
  bool has_left = false;                 ///< The spin under way drops it.
  double served = 0;                     ///< The part of its due that its submitter had at the latest sort.

  [[nodiscard]] bool covers(const JobBatch& batch) const {
    return min_job_prio <= batch.job_prio && batch.job_prio <= max_job_prio;
  }
};

/// Those that a group still negotiates for.
using ActiveQueues = std::vector<ActiveQueue>;

/// Adds the queue's places. If its schedd does not list its JobPrio values, its one place is the last.
void add_places(IdleQueue& queue, const Submitter& submitter, const CycleSettings& settings,
                ActiveQueues& places);

/// The order of turns: by priority, then by JobPrio, then by `served`, then that of Demand::queues().
[[nodiscard]] inline bool goes_before(const ActiveQueue& a, const ActiveQueue& b) {
  return std::tie(a.submitter->priority, b.job_prio, a.served, a.idle) <
         std::tie(b.submitter->priority, a.job_prio, b.served, b.idle);
}

/// Adds `more` to `places`, which are and stay in the order of turns. Returns the new position of the place
/// that was at `position`.
std::size_t merge_places(ActiveQueues more, ActiveQueues& places, std::size_t position = 0);

/// Under USE_GLOBAL_JOB_PRIOS, after sorting: makes one place of those of a queue that follow each other.
void join_neighbours(ActiveQueues& places);

/// The JobPrio values that places have lost through join_neighbours().
class LostJobPrios {
 public:
  void note(const ActiveQueues& places);
  [[nodiscard]] bool contains(const IdleQueue& queue, std::int32_t job_prio) const;

 private:
  /// By queue, half-open ranges.
  std::map<std::uint32_t, std::set<std::pair<std::int32_t, std::int32_t>>> ranges_;
};

}  // namespace parley::cycle
