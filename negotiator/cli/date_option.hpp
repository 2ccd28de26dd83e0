#pragma once

#include "negotiator/cli/command.hpp"

namespace parley::cli {

/// The option's value as seconds since 1970. Throws UsageError.
[[nodiscard]] std::optional<std::int64_t> date_option(const Arguments& arguments, std::string_view option);

inline constexpr Option kSinceOption{"since", "DATE",
                                     "The start, in UTC: 2026-03, 2026-03-01, 2026-03-01T14:00"};
inline constexpr Option kUntilOption{"until", "DATE", "The end, which is not included"};

struct Period {
  std::int64_t since = 0;
  std::int64_t until = 0;  ///< It is not included.
};

/// That of --since and --until; without them, all time. Throws UsageError.
[[nodiscard]] Period period_option(const Arguments& arguments);

}  // namespace parley::cli
