#pragma once

#include <set>
#include <span>
#include <string>
#include <vector>

#include "accounting/store/store.hpp"
#include "accounting/store/usage_report.hpp"

// What `parley usage` and the status page's report share.
namespace parley::records {

/// The usage of the whole period, or of one day or month of it.
struct UsagePart {
  std::string name;  ///< "2026-03" or "2026-03-01"; empty for the whole.
  accounting::Usage usage;
  accounting::UsageReport report;
};

[[nodiscard]] inline const std::string& name_of(const accounting::UsageRow& row) {
  return row.submitter.empty() ? row.group : row.submitter;
}

/// The days or months of `whole` that have a record.
[[nodiscard]] std::vector<UsagePart> read_series(const accounting::Store& store, const UsagePart& whole,
                                                 accounting::CalendarUnit unit, accounting::UsageBy by,
                                                 std::string_view partition);

/// A series has a first column for the names of its parts.
[[nodiscard]] std::string usage_csv(std::span<const UsagePart> parts, const std::set<std::string>& resources,
                                    bool is_series);

}  // namespace parley::records
