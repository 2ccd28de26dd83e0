#pragma once

#include <cstdint>
#include <map>
#include <set>
#include <string>
#include <string_view>

namespace parley::simulation {

/// Why a job is not replayed just as it was.
enum class Cause : std::uint8_t {
  // Left out.
  removed_before_start,
  not_finished,
  no_run_time,
  needs_no_slot,
  parallel,
  unreadable,
  repeated,
  // Replayed on an assumption.
  removed_after_start,
  held,
  restarted,
  request_grew,
  abridged,
  // Not finished in one run.
  fits_no_slot,
  never_started,
  kept_losing_its_slot,
};

[[nodiscard]] inline bool leaves_out(Cause cause) {
  return cause <= Cause::repeated;
}
[[nodiscard]] std::string_view code_of(Cause cause);
/// What such jobs are, and what becomes of them.
[[nodiscard]] std::string_view meaning_of(Cause cause);

/// The jobs that have one cause.
struct Remark {
  std::size_t jobs = 0;
  std::set<std::string> examples;  ///< A few, whatever the order in which they were added.

  void add(std::string job);
};

using Remarks = std::map<Cause, Remark>;

}  // namespace parley::simulation
