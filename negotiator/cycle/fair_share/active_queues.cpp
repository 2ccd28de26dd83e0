#include "negotiator/cycle/fair_share/active_queues.hpp"

#include <algorithm>

namespace parley::cycle {

void add_places(IdleQueue& queue, const Submitter& submitter, const CycleSettings& settings,
                ActiveQueues& places) {
  if (!settings.global_job_prios || !queue.queue->job_prios) {
    places.push_back({&queue, &submitter});
    return;
  }
  for (const std::int32_t job_prio : *queue.queue->job_prios)
    places.push_back({&queue, &submitter, job_prio});
}

std::size_t merge_places(ActiveQueues more, ActiveQueues& places, std::size_t position) {
  if (more.empty()) return position;
  std::ranges::sort(more, goes_before);
  if (position < places.size())
    position += std::ranges::lower_bound(more, places[position], goes_before) - more.begin();
  ActiveQueues merged;
  merged.reserve(places.size() + more.size());
  std::ranges::merge(places, more, std::back_inserter(merged), goes_before);
  places = std::move(merged);
  return position;
}

// As in HTCondor, a place that was joined in an earlier round starts again from its highest JobPrio alone, so
// the lower ones get nothing of a later round's surplus.
void join_neighbours(ActiveQueues& places) {
  ActiveQueues joined;
  for (const ActiveQueue& place : places) {
    if (!place.idle->queue->job_prios) {
      joined.push_back(place);
    } else if (!joined.empty() && joined.back().idle == place.idle) {
      joined.back().min_job_prio = place.job_prio;
      joined.back().least_joined = place.least_joined;
    } else {
      joined.push_back(
          {place.idle, place.submitter, place.job_prio, place.job_prio, place.job_prio, place.least_joined});
    }
  }
  places = std::move(joined);
}

void LostJobPrios::note(const ActiveQueues& places) {
  for (const ActiveQueue& place : places) {
    if (place.least_joined < place.min_job_prio)
      ranges_[place.idle->position].emplace(place.least_joined, place.min_job_prio);
  }
}

bool LostJobPrios::contains(const IdleQueue& queue, std::int32_t job_prio) const {
  const auto found = ranges_.find(queue.position);
  return found != ranges_.end() && std::ranges::any_of(found->second, [&](const auto& range) {
           return range.first <= job_prio && job_prio < range.second;
         });
}

}  // namespace parley::cycle
