#pragma once

#include <cstdint>
#include <string>

namespace parley::cycle {

struct Report;

/// Since the program started.
struct CycleCounts {
  std::uint64_t succeeded = 0;
  std::uint64_t failed = 0;
  std::uint64_t matches = 0;
};

/// Prometheus's text format. `report` is of the last cycle that succeeded, or null.
[[nodiscard]] std::string metrics_text(const Report* report, const CycleCounts& counts);

}  // namespace parley::cycle
