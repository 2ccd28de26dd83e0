#include "negotiator/cycle/state/idle_queue.hpp"

#include <algorithm>

#include <fmt/format.h>

namespace parley::cycle {

std::string IdleQueue::name_of(const JobBatch& batch) const {
  return fmt::format("job {}.{} of {}", first_of(batch).cluster, first_of(batch).proc, queue->submitter);
}

JobBatch* IdleQueue::split_before(std::uint32_t request) {
  auto batch = std::ranges::upper_bound(batches, std::pair{request, 0U}, {}, &JobBatch::place);
  if (batch == batches.begin()) return nullptr;
  if ((--batch)->request == request) return batch->jobs > 0 ? &*batch : nullptr;
  std::uint64_t before = 0;
  for (std::uint32_t i = batch->request; i < request; ++i) before += queue->requests[i].count;
  before -= batch->matched;
  if (before >= batch->jobs) return nullptr;
  const JobBatch after{batch->autocluster, request, 0, batch->jobs - before, batch->job_prio, batch->variant};
  batch->jobs = before;
  return &*batches.insert(batch + 1, after);
}

JobBatch* IdleQueue::isolate(std::uint32_t request) {
  JobBatch* batch = split_before(request);
  if (batch == nullptr || batch->jobs == 1) return batch;
  JobBatch after = *batch;
  after.pop_front(*queue);
  batch->jobs = 1;
  return &*(batches.insert(batches.begin() + (batch - batches.data()) + 1, after) - 1);
}

}  // namespace parley::cycle
