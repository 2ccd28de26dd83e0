#pragma once

#include <cstdint>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

namespace parley::cycle {

struct JobId {
  std::string schedd;  ///< Empty for any.
  std::int64_t cluster = 0;
  std::int32_t proc = 0;
  bool any_proc = false;  ///< Only the cluster was named: its first idle job is meant, if it has one.

  /// Reads `12`, `12.0`, `SCHEDD#12.0` or a GlobalJobId.
  [[nodiscard]] static std::optional<JobId> parse(std::string_view text);
  [[nodiscard]] bool may_be_at(std::string_view schedd_name) const;
  /// Without the schedd.
  [[nodiscard]] std::string text() const;
  /// With the schedd, if that is known.
  [[nodiscard]] std::string full_text() const;
};

[[nodiscard]] std::vector<std::string> full_texts(std::span<const JobId> jobs);

/// Why `asked` names no single job, given those that it may mean at each schedd; empty if it does.
[[nodiscard]] std::string problem_with(const JobId& asked, std::span<const JobId> found);

/// "the job is running", and so on.
[[nodiscard]] std::string status_sentence(std::int64_t job_status);

}  // namespace parley::cycle
