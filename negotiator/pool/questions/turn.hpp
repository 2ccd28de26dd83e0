#pragma once

#include <sys/resource.h>
#include <unistd.h>

#include <mutex>

// How questions are kept from costing the daemon its cycles.
namespace parley::pool {

/// Answers are worked out one at a time, whichever cycles they are about. That bounds their memory and cores.
[[nodiscard]] inline std::unique_lock<std::mutex> take_turn() {
  static std::mutex mutex;
  return std::unique_lock{mutex};
}

/// Gives the calling thread the lowest priority, for good.
inline void give_way_to_cycles() {
  constexpr int kLowestPriority = 19;
  setpriority(PRIO_PROCESS, gettid(), kLowestPriority);
}

}  // namespace parley::pool
