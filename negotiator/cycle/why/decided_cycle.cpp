#include "negotiator/cycle/why/decided_cycle.hpp"

#include <algorithm>

namespace parley::cycle {

Verdict verdict_on(JobPlace job, const PoolView& pool, const Plan& plan,
                   std::span<const Rejection> rejections) {
  const Queue& queue = pool.queues[job.queue];
  const ResourceRequest& request = queue.requests[job.request];
  std::vector<const Match*> matches;
  for (const Match& match : plan.matches) {
    if (match.queue == job.queue && match.request == job.request) matches.push_back(&match);
  }
  const std::size_t needed = request.nodes > 0 ? request.count : job.offset + 1;
  if (matches.size() >= needed) return {.match = matches[needed - 1]};

  const Rejection* found = nullptr;
  for (const Rejection& each : rejections) {
    if (each.queue != job.queue || each.request > job.request) continue;
    const bool starts_later = each.request == job.request && each.matched >= needed;
    if (job.request - each.request < requests_of(each, queue).size() && (found == nullptr || !starts_later))
      found = &each;
  }
  return {.rejection = found};
}

}  // namespace parley::cycle
