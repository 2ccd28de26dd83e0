#include "negotiator/cycle/explain/reasons.hpp"

namespace parley::cycle {

std::vector<Rejection> ReasonFinder::for_all(const Demand& demand, EmptyPool& empty_pool) {
  std::vector<Rejection> rejections;
  for (const IdleQueue& queue : demand.queues()) {
    for (const JobBatch& batch : queue.batches) {
      if (batch.jobs > 0) rejections.push_back(queue.rejection_of(batch, for_batch(queue, batch)));
    }
  }
  // Last, since the empty pool may still be in the making on another thread.
  empty_pool.mark_never_fits(rejections);
  rejections.insert(rejections.end(), demand.jobs_set_aside().begin(), demand.jobs_set_aside().end());
  sort_by_job(rejections);
  return rejections;
}

Rejection ReasonFinder::for_batch(const IdleQueue& queue, const JobBatch& batch) {
  // Ads can go missing, so this says nothing about what the job would fit.
  if (table_.size() == 0) return {.reason = Reason::no_slots};
  CurrentJob job = placer_.job_of(queue, batch);
  const SlotFound found = placer_.find(job, SubmitterLimits{}, terms_);
  if (found.out_of_steps) return allowances_.refusal(queue.position);
  const bool gated = found.best ? !job.gate.is_open() : found.refused_for_concurrency;
  if (auto limit = gated ? job.gate.refusal() : std::nullopt) return *std::move(limit);
  if (found.best) return fair_share_.refusal(job, *found.best);
  if (found.gave_up || gated) return {.reason = Reason::evaluation_limit};
  if (found.refused_by != nullptr) return found.refused_by->last_rejection();
  return {.reason = Reason::pool_busy,
          .used = usage_.subtree_use(accounting::kRoot) - usage_.subtree_reserved(accounting::kRoot),
          .limit = table_.totals().weight};
}

}  // namespace parley::cycle
