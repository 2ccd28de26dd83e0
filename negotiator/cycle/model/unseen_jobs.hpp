#pragma once

#include <algorithm>
#include <cstdint>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "negotiator/cycle/model/job_id.hpp"

namespace parley::cycle {

/// Idle jobs that need slots, but that their schedd does not put to the negotiator.
struct UnseenJobs {
  using Id = std::pair<std::int64_t, std::int32_t>;  ///< The cluster and the proc.

  std::string schedd{};
  std::string_view reason{};  ///< A code of `parley why`.
  std::string sentence{};     ///< Without a full stop.
  std::vector<Id> ids{};      ///< Never empty.
};

/// Those that `job` is among, or null. Its schedd must be spelt out.
[[nodiscard]] inline const UnseenJobs* find_unseen(std::span<const UnseenJobs> all, const JobId& job) {
  const auto found = std::ranges::find_if(all, [&](const UnseenJobs& each) {
    return each.schedd == job.schedd &&
           std::ranges::count(each.ids, UnseenJobs::Id{job.cluster, job.proc}) > 0;
  });
  return found != all.end() ? &*found : nullptr;
}

}  // namespace parley::cycle
