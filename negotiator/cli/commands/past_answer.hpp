#pragma once

#include <optional>
#include <string>
#include <vector>

#include "accounting/store/past.hpp"

namespace parley::cli {

/// What one recorded cycle says of a job.
struct PastAnswer {
  std::string job{};
  std::string reason{};
  std::string detail{};
  bool is_inferred = false;
  std::optional<std::int64_t> since{};  ///< When the reason began to hold, and `detail` was written.
  std::optional<std::string> slot{};
  std::optional<accounting::CycleHistory::Queue> queue{};
  std::vector<std::string> notes{};
};

/// `cycle` is the last at or before `moment`. Throws InputError if several schedds had such a job then.
[[nodiscard]] PastAnswer answer_from(const accounting::JobPast& past, const accounting::PastCycle& cycle,
                                     const accounting::JobFilter& job, std::int64_t moment);

}  // namespace parley::cli
