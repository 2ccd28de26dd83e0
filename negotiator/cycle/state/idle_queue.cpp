#include "negotiator/cycle/state/idle_queue.hpp"

#include <algorithm>

#include <fmt/format.h>

namespace parley::cycle {

std::string IdleQueue::name_of(const JobBatch& batch) const {
  return fmt::format("job {}.{} of {}", first_of(batch).cluster, first_of(batch).proc, queue->submitter);
}

JobBatch* IdleQueue::isolate(std::uint32_t request) {
  auto batch = std::ranges::upper_bound(batches, request, {}, &JobBatch::request);
  if (batch == batches.begin()) return nullptr;
  JobBatch before = *--batch;
  assert(before.matched == 0);
  before.jobs = 0;
  for (std::uint32_t i = batch->request; i < request; ++i) before.jobs += queue->requests[i].count;
  if (before.jobs >= batch->jobs) return nullptr;

  JobBatch after{batch->autocluster, request, 0, batch->jobs - before.jobs, batch->job_prio, batch->variant};
  after.pop_front(*queue);
  *batch = {after.autocluster, request, 0, 1, after.job_prio, after.variant};
  if (after.jobs > 0) batch = batches.insert(batch + 1, after) - 1;
  if (before.jobs > 0) batch = batches.insert(batch, before) + 1;
  return &*batch;
}

}  // namespace parley::cycle
