#pragma once

#include <cstdint>
#include <string>
#include <vector>

#include <fmt/core.h>

#include "negotiator/match/strong_index.hpp"
#include "negotiator/pool/files/job_order.hpp"

namespace parley::simulation {

using JobIndex = Index<struct JobIndexTag>;
using QueueIndex = Index<struct QueueIndexTag>;
using KindIndex = Index<struct KindIndexTag>;
using MachineIndex = Index<struct MachineIndexTag>;

/// No job may run longer, and no history may span more.
inline constexpr std::int64_t kMaxSeconds = std::int64_t{10} * 365 * 86'400;

struct Job {
  std::int64_t submitted = 0;
  std::int64_t seconds = 0;  ///< Of a run that is not disturbed.
  std::int64_t cluster = 0;
  std::int32_t proc = 0;
  QueueIndex queue{};
  KindIndex kind{};
  pool::JobOrder::Priorities priorities{};
};

/// One submitter at one schedd.
struct JobQueue {
  std::string submitter;
  std::string schedd;  ///< Empty if unknown.
  std::string user;    ///< The first by name, if several submit as that submitter.
  bool takes_grants = false;
};

/// Jobs that neither the negotiator nor a slot can tell apart.
struct JobKind {
  classad::Ad ad;  ///< Of one layer.
  double cores = 1;
  double gpus = 0;
};

/// What was submitted. It holds nothing of when or where the jobs really ran.
struct Workload {
  IndexedVector<JobIndex, Job> jobs;  ///< In the order of submission; never empty.
  IndexedVector<QueueIndex, JobQueue> queues;
  IndexedVector<KindIndex, JobKind> kinds;

  [[nodiscard]] std::string name_of(const Job& job) const {
    const std::string& schedd = queues[job.queue].schedd;
    return fmt::format("{}{}{}.{}", schedd, schedd.empty() ? "" : "#", job.cluster, job.proc);
  }
};

/// One job's time on one slot.
struct Stay {
  JobIndex job{};
  MachineIndex machine{};  ///< Not known of a recorded stay.
  std::int64_t start = 0;
  std::int64_t end = 0;
  // Of the slot, which may be larger than the job.
  double weight = 0;
  double cores = 0;
  double gpus = 0;
  std::size_t runs = 1;       ///< A history tells only the sum of a job's earlier stays.
  bool is_cut_short = false;  ///< The job has to start again.
};

}  // namespace parley::simulation
