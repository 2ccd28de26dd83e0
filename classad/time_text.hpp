#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>

#include "classad/value.hpp"

// Absolute and relative times as ClassAds spell them.
namespace parley::classad {

/// Reads "2024-03-09T14:05:59+02:00". The separators, the time of day and the zone may be left out; without a
/// zone the time is local.
[[nodiscard]] std::optional<Value> parse_abstime(std::string_view text);
/// The seconds in "3+04:05:06.5", "2:30" or "2d 3h 4m 5s".
[[nodiscard]] std::optional<double> parse_reltime(std::string_view text);

/// "2024-03-09T14:05:59+02:00"; UTC is "-00:00".
[[nodiscard]] std::string abstime_text(std::int64_t epoch, std::int32_t zone_offset);
/// "1+01:01:01" without the leading parts that are zero, to the millisecond.
[[nodiscard]] std::string reltime_text(double seconds);

/// Seconds by which the local zone is ahead of UTC at that moment.
[[nodiscard]] std::int32_t local_zone_offset(std::int64_t epoch);

}  // namespace parley::classad
