#pragma once

#include <string>
#include <string_view>

#include "accounting/store/past.hpp"

// What `parley history` and `parley why --at` share.
namespace parley::cli {

inline constexpr std::string_view kNoRecord =
    "the database has no record of matches and reasons; one is kept from the first cycle of this version of "
    "Parley on, unless PARLEY_HISTORY_DAYS or PARLEY_HISTORY_MAX_SIZE is 0";

/// Reads `12`, `12.0` or `SCHEDD#12.0`. Throws UsageError.
[[nodiscard]] accounting::JobFilter job_filter(std::string_view text);

/// Says that the record begins only at that time.
[[nodiscard]] std::string record_begins(std::int64_t time);

/// ", by preempting ada@example.org on slot1_2@node7", or nothing.
[[nodiscard]] std::string preemption_text(const accounting::PastMatch& match);

/// The slot, and its partition if the pool had any.
[[nodiscard]] std::string place_text(const accounting::PastMatch& match);

}  // namespace parley::cli
