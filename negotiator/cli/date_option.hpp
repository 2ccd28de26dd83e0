#pragma once

#include "negotiator/cli/command.hpp"

namespace parley::cli {

/// The option's value as seconds since 1970: a month, a day or a time of day in UTC, or that number itself.
/// Throws UsageError.
[[nodiscard]] std::optional<std::int64_t> date_option(const Arguments& arguments, std::string_view option);

}  // namespace parley::cli
