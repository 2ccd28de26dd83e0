#pragma once

#include <map>
#include <optional>
#include <set>

#include "accounting/store/usage_history.hpp"

namespace parley::accounting {

/// What one group or submitter held in a period. Every figure is an amount times seconds.
struct UsageRow {
  std::string group{};
  std::string submitter{};  ///< Empty in a group's row.
  double weight = 0;
  double subtree_weight = 0;  ///< With that of its subgroups.
  double quota = 0;           ///< That of the group with its subgroups.
  std::map<std::string, double> resources{};
  std::map<std::string, double> subtree_resources{};
  std::map<std::string, double> caps{};  ///< Of a group, by resource, for as long as each was set.
  bool is_seen = true;                   ///< False if the whole period is a gap.

  /// Use from before a gap may have gone on, but that there was none before says nothing of the gap.
  [[nodiscard]] std::optional<double> fraction_of_quota() const {
    return quota > 0 && (is_seen || subtree_weight > 0) ? std::optional{subtree_weight / quota}
                                                        : std::nullopt;
  }
};

struct UsageReport {
  std::vector<UsageRow> rows;  ///< By name. Each has every resource.
  std::set<std::string> resources;
  double fraction_in_gaps = 0;  ///< Of the time from the first record or gap to the last.
};

enum class UsageBy : std::uint8_t { group, submitter };

/// The report has at least the given `resources`.
[[nodiscard]] UsageReport report_usage(const Usage& usage, UsageBy by, std::set<std::string> resources = {});

enum class CalendarUnit : std::uint8_t { day, month };

/// The start of the day or month that has that moment, in UTC; with `later`, of one that many after it.
[[nodiscard]] std::int64_t start_of(CalendarUnit unit, std::int64_t moment, int later = 0);

}  // namespace parley::accounting
