#pragma once

#include <array>
#include <cstdint>
#include <optional>
#include <string>

namespace parley::cycle {

struct Report;

/// Since the program started.
struct CycleCounts {
  /// The upper bounds of the histogram of waits, in seconds.
  static constexpr std::array<std::int64_t, 9> kWaitBounds{60,     300,    900,     3600,   14'400,
                                                           43'200, 86'400, 259'200, 604'800};

  /// Counts a cycle that succeeded.
  void add(const Report& report);

  std::uint64_t succeeded = 0;
  std::uint64_t failed = 0;
  std::uint64_t matches = 0;
  /// The matches of jobs whose time of submission is known, by the first bound that their wait does not pass.
  std::array<std::uint64_t, kWaitBounds.size() + 1> waits{};
  double waited_seconds = 0;
};

/// What only the daemon can say of itself.
struct DaemonFigures {
  bool is_healthy = true;
  bool last_reload_succeeded = true;
  std::int64_t cycle_age = 0;  ///< The seconds since a cycle last succeeded, or else since the start.
  std::int64_t cycle_interval = 0;
};

/// Prometheus's text format. `report` is of the last cycle that succeeded, or null.
[[nodiscard]] std::string metrics_text(const Report* report, const CycleCounts& counts,
                                       const std::optional<DaemonFigures>& daemon = {});

}  // namespace parley::cycle
