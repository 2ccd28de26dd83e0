#pragma once

#include <map>
#include <span>
#include <string>

#include "negotiator/cycle/model/snapshot.hpp"

namespace parley::pool {

/// What a queue is known by from one cycle to the next.
struct QueueName {
  explicit QueueName(const cycle::Queue& queue) : submitter{queue.submitter}, schedd{queue.schedd} {}

  std::string submitter;
  std::string schedd;

  friend auto operator<=>(const QueueName&, const QueueName&) = default;
};

[[nodiscard]] inline bool wants_grants(const cycle::Queue& queue) {
  return queue.takes_grants && !queue.requests.empty();
}

/// The positions of the queues that have idle jobs and take grants.
[[nodiscard]] inline std::map<QueueName, std::uint32_t> queues_wanting_grants(
    std::span<const cycle::Queue> queues) {
  std::map<QueueName, std::uint32_t> positions;
  for (std::uint32_t i = 0; i < queues.size(); ++i) {
    if (wants_grants(queues[i])) positions.emplace(queues[i], i);
  }
  return positions;
}

}  // namespace parley::pool
