#pragma once

#include <functional>
#include <map>
#include <optional>
#include <set>
#include <vector>

#include "negotiator/simulation/clock.hpp"
#include "negotiator/simulation/model.hpp"
#include "negotiator/simulation/workload.hpp"

namespace parley::simulation {

/// The queues of all schedds. Their work grows with the batches of alike idle jobs, and not with the jobs.
class Schedds {
 public:
  Schedds(const Workload& workload, const Model& model, Clock& clock);

  /// For a job that is submitted, or that was removed when it lost its slot.
  void make_idle(JobIndex job);
  /// For an idle job that has a slot, or the promise of one.
  void make_busy(JobIndex job);
  /// For a busy job.
  void remove(JobIndex job);

  [[nodiscard]] bool any_idle() const { return idle_jobs_ > 0; }
  /// The job that the schedd would pick from that queue.
  [[nodiscard]] std::optional<JobIndex> first_idle(
      QueueIndex queue, const std::function<bool(const classad::Ad&)>& suits) const;

  /// What the negotiator is told. Its ads last until the next call.
  [[nodiscard]] std::vector<cycle::Queue> describe();
  /// The first job that is still idle of a request in the latest description. There must be one.
  [[nodiscard]] JobIndex job_of(std::uint32_t queue, std::uint32_t request) const;

 private:
  /// A job's place in the order in which schedds try jobs.
  using Turn = std::uint32_t;

  struct Queue {
    /// The idle jobs. Those that have no job of another kind between them are listed under the first's turn.
    std::map<Turn, std::set<Turn>> batches{};
    std::int64_t busy_jobs = 0;
    double busy_weight = 0;
  };
  struct Kind {
    classad::Ad request;
    double weight;
  };
  struct Described {
    QueueIndex queue;
    std::vector<Turn> first_batches{};  ///< Of each request.
  };

  void put_in_order();
  [[nodiscard]] cycle::Queue describe(QueueIndex index);
  [[nodiscard]] const Job& job_at(Turn turn) const { return workload_.jobs[order_[turn]]; }

  const Workload& workload_;
  const Model& model_;
  classad::Arena arena_;
  IndexedVector<KindIndex, Kind> kinds_;
  IndexedVector<QueueIndex, Queue> queues_;
  std::vector<QueueIndex> by_name_;
  std::vector<JobIndex> order_;
  IndexedVector<JobIndex, Turn> turn_of_;
  IndexedVector<JobIndex, Turn> batch_of_;
  std::size_t idle_jobs_ = 0;
  classad::Arena submitter_ads_;
  std::vector<Described> described_;
};

}  // namespace parley::simulation
