#pragma once

#include <optional>
#include <span>
#include <vector>

#include "negotiator/cycle/state/idle_queue.hpp"
#include "negotiator/cycle/state/matchable_slots.hpp"

namespace parley::cycle {

/// The idle jobs, in batches of alike ones. Each job is in a batch, matched, or set aside.
class Demand {
 public:
  /// Enters the queues' submitters in `usage`.
  Demand(const CycleInputs& inputs, const MatchableSlots& slots, UsageTracker& usage,
         classad::Evaluator& evaluator, StepAllowances& allowances);

  /// That of a partition, which is empty until it is lent queues. Its jobs keep the whole pool's
  /// autoclusters.
  Demand(Demand& whole, const MatchableSlots& slots);

  Demand(const Demand&) = delete;
  Demand& operator=(const Demand&) = delete;

  /// It must come after the queues so far in the order of queues().
  void lend(IdleQueue queue) { queues_.push_back(std::move(queue)); }
  /// The first job of that request, as a batch of its own.
  [[nodiscard]] JobBatch first_job_of(const IdleQueue& queue, std::uint32_t request);

  /// Those that take part, by submitter and then schedd.
  [[nodiscard]] std::span<IdleQueue> queues() { return queues_; }
  /// The whole pool's queue at that position of the snapshot. It must take part.
  [[nodiscard]] IdleQueue& queue_at(std::uint32_t position) { return *whole_.by_position_[position]; }
  [[nodiscard]] std::span<const IdleQueue> queues() const { return queues_; }

  /// What each job of the batch requests; nothing, if its submitter has no steps left to work that out.
  [[nodiscard]] Amounts request_of(const IdleQueue& queue, const JobBatch& batch);

  /// For jobs that are in no batch, or were just taken out of one, and stay idle.
  void set_aside(Rejection why) { set_aside_.push_back(std::move(why)); }
  [[nodiscard]] std::span<const Rejection> jobs_set_aside() const { return set_aside_; }

  [[nodiscard]] StepAllowances& allowances() { return allowances_; }
  [[nodiscard]] match::Dependencies& dependencies() { return dependencies_; }
  [[nodiscard]] match::Autoclusters& autoclusters() { return *whole_.autoclusters_; }
  [[nodiscard]] const match::Autoclusters& autoclusters() const { return *whole_.autoclusters_; }

 private:
  [[nodiscard]] std::vector<IdleQueue> admit_queues(const PoolView& pool, UsageTracker& usage);
  void gather_batches(IdleQueue& queue);
  [[nodiscard]] std::int32_t job_prio_of(const IdleQueue& queue, std::uint32_t request);
  [[nodiscard]] bool passes_constraint(const IdleQueue& queue, std::uint32_t request);

  const CycleSettings& settings_;
  const PoolResources& resources_;
  classad::Evaluator& evaluator_;
  StepAllowances& allowances_;
  std::vector<Rejection> set_aside_;
  std::vector<IdleQueue> queues_;
  match::Dependencies dependencies_;
  Demand& whole_ = *this;
  // These are kept by the whole pool's.
  std::vector<IdleQueue*> by_position_;
  std::optional<match::Autoclusters> autoclusters_;
  std::vector<Amounts> requests_;  ///< By autocluster; empty until asked for.
};

}  // namespace parley::cycle
