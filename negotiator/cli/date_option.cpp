#include "negotiator/cli/date_option.hpp"

#include <fmt/core.h>

#include <limits>

#include "negotiator/records/dates.hpp"

namespace parley::cli {
std::optional<std::int64_t> date_option(const Arguments& arguments, std::string_view option) {
  const auto given = arguments.value(option);
  if (!given) return std::nullopt;
  if (const auto date = records::parse_date(*given)) return date;
  throw UsageError{fmt::format("--{} needs {}, not '{}'", option, records::kExpectedDate, *given)};
}

Period period_option(const Arguments& arguments) {
  const Period period{date_option(arguments, "since").value_or(0),
                      date_option(arguments, "until").value_or(std::numeric_limits<std::int64_t>::max())};
  if (period.until <= period.since) throw UsageError{"the period is empty: it ends at the start of --until"};
  return period;
}

}  // namespace parley::cli
