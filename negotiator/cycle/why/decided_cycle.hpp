#pragma once

#include <functional>

#include "negotiator/cycle/model/explanation.hpp"
#include "negotiator/cycle/why/prospects.hpp"

namespace parley::cycle {

/// What a cycle does about one job.
struct Verdict {
  const Match* match = nullptr;          ///< Null if the job does not get all the slots that it needs.
  const Rejection* rejection = nullptr;  ///< Null if it does, or if the cycle gave no reasons.
};

[[nodiscard]] Verdict verdict_on(JobPlace job, const PoolView& pool, const Plan& plan,
                                 std::span<const Rejection> rejections);

/// What a cycle on changed inputs does about one job.
struct Replayed {
  bool starts = false;
  std::optional<Rejection> reason{};  ///< If it was asked for, and the job has one.
  std::uint64_t steps = 0;            ///< Of evaluation, which the cycle took.
};
using Replay = std::function<Replayed(const Snapshot& pool, const CycleSettings& settings,
                                      const accounting::Ledger& ledger, JobPlace job, bool with_reason)>;

/// A cycle as explanations see it.
struct DecidedCycle {
  const Snapshot& pool;
  CycleParts& parts;
  const Plan& plan;
  std::span<const Rejection> rejections;
  const Occupancy& occupancy;
  const Prospects& prospects;
  Replay replay;
  /// Why a batch that is left got no slot in each partition that may suit it; empty without partitions.
  std::function<std::vector<Rejection>(const IdleQueue& queue, const JobBatch& batch)> reasons_by_partition;
};

}  // namespace parley::cycle
