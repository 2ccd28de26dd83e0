#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>

namespace parley::records {

/// What to tell someone whose date does not parse.
inline constexpr std::string_view kExpectedDate =
    "a date in UTC, such as 2026-03, 2026-03-01 or 2026-03-01T14:00";

/// The seconds since 1970 of a month, a day or a time of day in UTC, or that number itself.
[[nodiscard]] std::optional<std::int64_t> parse_date(std::string_view typed);

/// "2026-03-01 14:05:00 UTC".
[[nodiscard]] std::string time_text(std::int64_t epoch);
/// "2026-03-01".
[[nodiscard]] std::string day_text(std::int64_t epoch);

}  // namespace parley::records
