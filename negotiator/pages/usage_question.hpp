#pragma once

#include <cstdint>
#include <optional>
#include <string>

#include "negotiator/pages/visit.hpp"
#include "negotiator/records/usage_parts.hpp"

namespace parley::web {

/// What the report of use is asked for. The parameters are named as the options of `parley usage`.
struct UsageQuestion {
  /// Without dates it is about the last 30 days. Throws Refusal.
  UsageQuestion(const Request& request, std::int64_t now);

  /// Throws Refusal if the period has other partitions than the one that is named.
  [[nodiscard]] records::UsagePart read_whole(const accounting::Store& store) const;

  Link link{"usage"};  ///< With all its parameters, so that it goes on meaning the same period.
  std::int64_t since = 0;
  std::int64_t until = 0;
  accounting::UsageBy by = accounting::UsageBy::group;
  std::optional<accounting::CalendarUnit> per;
  std::string partition;
};

}  // namespace parley::web
