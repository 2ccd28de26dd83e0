#include "negotiator/simulation/summary.hpp"

#include <algorithm>
#include <bit>
#include <cmath>
#include <map>
#include <numeric>

#include "negotiator/ads/attributes.hpp"

namespace parley::simulation {
namespace {

/// Gathers the figures of some jobs.
class JobTally {
 public:
  JobTally() = default;
  explicit JobTally(const Timeline& timeline) : timeline_{timeline} {
    figures_.use_by_step.resize(timeline.steps);
    figures_.waiting_by_step.resize(timeline.steps);
  }

  /// Its stays are in the order of time.
  void add(const Job& job, std::span<const Stay* const> stays) {
    ++figures_.jobs;
    if (stays.empty()) return;
    waits_.push_back(static_cast<double>(stays.front()->start - job.submitted));
    std::int64_t idle_since = job.submitted;
    for (const Stay* stay : stays) {
      const auto seconds = static_cast<double>(stay->end - stay->start);
      figures_.weight_seconds += stay->weight * seconds;
      (stay->is_cut_short ? figures_.runs_cut_short : figures_.finished) += stay->runs;
      if (stay->is_cut_short) figures_.lost_core_seconds += stay->cores * seconds;
      if (stay->runs == 1)
        changes_.insert(changes_.end(), {{stay->start, stay->weight}, {stay->end, -stay->weight}});
      spread(1, std::exchange(idle_since, stay->end), stay->start, figures_.waiting_by_step);
      spread(stay->weight, stay->start, stay->end, figures_.use_by_step);
    }
  }

  Figures finish(std::string name, std::int64_t makespan) && {
    figures_.name = std::move(name);
    if (makespan > 0) figures_.mean_use = figures_.weight_seconds / static_cast<double>(makespan);
    // Within a second, the ends come first.
    std::ranges::sort(changes_);
    for (double use = 0; const auto& [time, change] : changes_)
      figures_.peak_use = std::max(figures_.peak_use, use += change);
    if (const std::size_t count = waits_.size(); count > 0) {
      std::ranges::sort(waits_);
      figures_.waits = {
          .mean = std::accumulate(waits_.begin(), waits_.end(), 0.0) / static_cast<double>(count),
          .median = std::midpoint(waits_[(count - 1) / 2], waits_[count / 2]),
          .p95 = waits_[((count * 95) - 1) / 100]};
    }
    return std::move(figures_);
  }

 private:
  void spread(double amount, std::int64_t from, std::int64_t to, std::vector<double>& means) const {
    if (!timeline_) return;
    const auto [start, step, steps] = *timeline_;
    while (from < to) {
      const std::int64_t index = (from - start) / step;
      const std::int64_t until = std::min(to, start + ((index + 1) * step));
      means.at(index) += amount * static_cast<double>(until - from) / static_cast<double>(step);
      from = until;
    }
  }

  std::optional<Timeline> timeline_;
  Figures figures_;
  std::vector<double> waits_;
  std::vector<std::pair<std::int64_t, double>> changes_;
};

/// Whether the jobs ask for GPUs, and else the power of two that their cores round up to.
using Size = std::pair<bool, std::uint64_t>;

Size size_of(const JobKind& kind) {
  if (kind.gpus > 0) return {true, 0};
  return {false, std::bit_ceil(static_cast<std::uint64_t>(std::min(std::ceil(kind.cores), 1e9)))};
}

std::string name_of(const Size& size) {
  const auto [has_gpus, cores] = size;
  if (has_gpus) return "GPU jobs";
  if (cores <= 2) return cores == 1 ? "1 core" : "2 cores";
  return fmt::format("{}-{} cores", (cores / 2) + 1, cores);
}

double mean_idle(double total, double Stay::* amount, std::span<const Stay> stays, std::int64_t makespan) {
  if (makespan == 0) return total;
  double used = 0;
  for (const Stay& stay : stays) used += stay.*amount * static_cast<double>(stay.end - stay.start);
  // A history may have jobs that ran on machines which the dump lacks.
  return std::max(0.0, total - (used / static_cast<double>(makespan)));
}

}  // namespace

Timeline timeline_of(const Workload& workload, std::int64_t end) {
  constexpr std::int64_t kMaxSteps = 240;
  const std::int64_t start = workload.jobs.front().submitted;
  const std::int64_t step = ((end - start) / kMaxSteps) + 1;
  return {start, step, static_cast<std::size_t>((end - start) / step) + 2};
}

std::int64_t last_end(const Workload& workload, std::span<const Stay> stays) {
  return stays.empty() ? workload.jobs.front().submitted : std::ranges::max(stays, {}, &Stay::end).end;
}

Summary summarise(std::span<const Stay> stays, const Workload& workload, const Machines& machines,
                  const cycle::CycleSettings& settings, std::span<const double> quotas,
                  const Timeline& timeline) {
  std::vector<const Stay*> by_job(stays.size());
  std::ranges::transform(stays, by_job.begin(), [](const Stay& stay) { return &stay; });
  std::ranges::sort(by_job, {}, [](const Stay* stay) { return std::tie(stay->job, stay->start, stay->end); });

  const accounting::GroupTree& tree = settings.groups;
  JobTally all;
  std::map<accounting::GroupId, JobTally> groups;
  std::map<std::string_view, JobTally> submitters;
  std::map<Size, JobTally> sizes;
  auto next = by_job.begin();
  for (const JobIndex index : workload.jobs.indexes()) {
    const Job& job = workload.jobs[index];
    const auto first = next;
    next = std::find_if(first, by_job.end(), [&](const Stay* stay) { return stay->job != index; });
    const std::string& submitter = workload.queues[job.queue].submitter;
    for (JobTally* tally : {&all, &groups.try_emplace(tree.group_of(submitter), timeline).first->second,
                            &submitters[submitter], &sizes[size_of(workload.kinds[job.kind])]})
      tally->add(job, {first, next});
  }

  Summary summary;
  const std::int64_t makespan = summary.makespan = last_end(workload, stays) - timeline.start;
  summary.all = std::move(all).finish("", makespan);
  summary.idle_cores =
      mean_idle(machines.total_of(attr::kCpus, settings.slot_constraint), &Stay::cores, stays, makespan);
  summary.idle_gpus =
      mean_idle(machines.total_of(attr::kGpus, settings.slot_constraint), &Stay::gpus, stays, makespan);
  for (auto& [group, tally] : groups) {
    summary.groups.push_back(std::move(tally).finish(tree[group].name, makespan));
    if (!quotas.empty()) summary.groups.back().quota = quotas[group];
  }
  for (auto& [name, tally] : submitters)
    summary.submitters.push_back(std::move(tally).finish(std::string{name}, makespan));
  for (auto& [size, tally] : sizes) summary.sizes.push_back(std::move(tally).finish(name_of(size), makespan));
  return summary;
}

}  // namespace parley::simulation
