#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace parley::pool {

/// What a grant allows. A schedd copies it from the match to the slot's leftovers and claims, and asks it
/// before it puts a job on any of them; see docs/grants.md.
struct GrantTerms {
  /// Alike jobs that are claimed one after another.
  struct Run {
    std::int64_t autocluster;  ///< The schedd's number for them.
    std::int64_t jobs;
    double cores;  ///< Of them all.
  };

  /// A partitionable slot before the grant, by which its leftovers tell what the grant has taken.
  struct Baseline {
    std::int64_t children = 0;
    double cores = 0;
    std::int64_t claims_since = 0;  ///< By the startd's clock, older children are not the grant's.
  };

  std::vector<Run> runs{};
  Baseline baseline{};
  std::optional<double> max_cores{};

  // By the schedd's clock.
  std::int64_t starts_until = 0;
  std::int64_t fills_until = 0;
  std::optional<std::int64_t> reuses_until{};

  bool preempts = false;  ///< Its job may start at any time, since the victims may take long to leave.
  bool spreads = false;   ///< Jobs with SpreadBy need a match of their own.
  /// The schedd itself keeps a job off a slot that was matched for other concurrency limits.
  bool compares_limits = false;
};

/// The lines to add to the slot's ad.
[[nodiscard]] std::vector<std::string> grant_lines(const GrantTerms& terms);

/// Whether those lines may define the attribute. A slot's own definition must not reach the schedd.
[[nodiscard]] bool is_grant_attribute(std::string_view name);

/// A schedd adds its START_VANILLA_UNIVERSE to every request. If this line of a request does that with the
/// question to a grant, returns it without. No slot has a grant yet, and eval() would defeat the index.
[[nodiscard]] std::optional<std::string> without_grant_question(std::string_view line);

}  // namespace parley::pool
