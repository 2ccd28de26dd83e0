#pragma once

#include <optional>
#include <span>
#include <string>
#include <vector>

#include "negotiator/simulation/machines.hpp"

namespace parley::simulation {

/// In seconds from submission to the first start.
struct Waits {
  double mean;
  double median;
  double p95;
};

/// The figures of some jobs.
struct Figures {
  std::string name{};
  std::size_t jobs = 0;
  std::size_t finished = 0;
  std::optional<Waits> waits{};  ///< Of those that started, if any did.
  double weight_seconds = 0;     ///< Lost work counts too.
  double mean_use = 0;           ///< In slot weight, over the makespan.
  double peak_use = 0;
  std::size_t runs_cut_short = 0;
  double lost_core_seconds = 0;
  std::optional<double> quota{};  ///< Of a group.
  // Of a group: means over each step of the timeline.
  std::vector<double> use_by_step{};
  std::vector<double> waiting_by_step{};
};

/// Equal steps of time, which several summaries share.
struct Timeline {
  std::int64_t start;
  std::int64_t step;
  std::size_t steps;
};

struct Summary {
  Figures all;
  std::int64_t makespan = 0;  ///< From the first submission to the last end.
  // Means over the makespan, of the slots that pass NEGOTIATOR_SLOT_CONSTRAINT.
  double idle_cores = 0;
  double idle_gpus = 0;
  // Only those that have jobs.
  std::vector<Figures> groups;      ///< In the order of the tree.
  std::vector<Figures> submitters;  ///< By name.
  std::vector<Figures> sizes;       ///< The smallest jobs first.
};

/// One that covers the time up to `end`.
[[nodiscard]] Timeline timeline_of(const Workload& workload, std::int64_t end);
/// The time of the first submission if there are no stays.
[[nodiscard]] std::int64_t last_end(const Workload& workload, std::span<const Stay> stays);

/// `quotas` are by GroupId, or empty if they are not known.
[[nodiscard]] Summary summarise(std::span<const Stay> stays, const Workload& workload,
                                const Machines& machines, const cycle::CycleSettings& settings,
                                std::span<const double> quotas, const Timeline& timeline);

}  // namespace parley::simulation
