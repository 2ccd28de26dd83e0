#pragma once

#include <cstddef>
#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "config/configuration.hpp"

// What a cycle adds to the record of the past.
namespace parley::accounting {

struct HistoryLimits {
  std::int64_t max_seconds = 0;  ///< Of age.
  std::int64_t max_bytes = 0;    ///< Of the whole database.

  [[nodiscard]] bool keeps_any() const { return max_seconds > 0 && max_bytes > 0; }
  [[nodiscard]] static HistoryLimits from(const config::Configuration& configuration);
};

/// A schedd makes one request for a run of like jobs, and names only the first. The record numbers the
/// others on from that one. This holds its ProcId, or nothing for jobs whose own ids are known.
using NamedProc = std::optional<std::int64_t>;

[[nodiscard]] inline bool is_inferred(std::int64_t proc, const NamedProc& named) {
  return named && *named != proc;
}

/// Its parts refer to each other by their positions.
struct CycleHistory {
  /// One submitter's jobs at one schedd.
  struct Queue {
    std::string schedd{};
    std::string submitter{};
    std::string group{};
    double priority = 0;
  };
  /// The matched jobs of one cluster, or of one request that stands for several, in one partition.
  struct Batch {
    std::uint32_t queue = 0;
    std::int64_t cluster = 0;
    NamedProc named{};
    std::string partition{};  ///< Empty in a pool without any.
  };
  struct Match {
    std::uint32_t batch = 0;
    std::uint32_t slot = 0;
    std::int64_t proc = 0;
  };
  struct Victim {
    std::size_t match = 0;
    std::string submitter{};
    std::string slot{};
  };
  /// Jobs of one cluster that stay idle for one reason.
  struct Wait {
    std::uint32_t queue = 0;
    std::int64_t cluster = 0;
    std::int64_t first_proc = 0;
    std::int64_t last_proc = 0;
    NamedProc named{};
    std::size_t reason = 0;
  };
  struct Reason {
    std::string code{};
    std::string subject{};
    std::string sentence{};
  };

  bool lists_every_job = true;  ///< Whether a job that it lacks cannot have been waiting.
  std::vector<Queue> queues{};
  std::vector<std::string> slots{};  ///< Each has a match.
  std::vector<Batch> batches{};      ///< Likewise.
  std::vector<Match> matches{};      ///< In the order made.
  std::vector<Victim> victims{};
  std::vector<Wait> waits{};
  std::vector<Reason> reasons{};

  /// Roughly, the memory that it takes.
  [[nodiscard]] std::size_t bytes() const;
};

}  // namespace parley::accounting
