#include "negotiator/cli/date_option.hpp"

#include <fmt/core.h>

#include <charconv>
#include <ctime>
#include <limits>

#include "classad/ascii.hpp"

namespace parley::cli {
namespace {

std::optional<std::int64_t> read_date(const std::string& text, const char* format) {
  std::tm parts{};
  parts.tm_mday = 1;
  const char* rest = strptime(text.c_str(), format, &parts);
  if (rest == nullptr || parts.tm_year < 70) return std::nullopt;
  if (const std::string_view zone = ascii::trim(rest); !zone.empty() && zone != "Z" && zone != "UTC")
    return std::nullopt;
  const int day = parts.tm_mday;
  const std::int64_t epoch = timegm(&parts);
  // timegm() turns 30 February into a day of March.
  return parts.tm_mday == day ? std::optional{epoch} : std::nullopt;
}

}  // namespace

std::optional<std::int64_t> date_option(const Arguments& arguments, std::string_view option) {
  const auto given = arguments.value(option);
  if (!given) return std::nullopt;
  const std::string text = ascii::upper(ascii::trim(*given));
  for (const char* format : {"%Y-%m", "%F", "%F %R", "%F %T", "%FT%R", "%FT%T"}) {
    if (const auto date = read_date(text, format)) return date;
  }
  std::int64_t epoch = -1;
  const bool is_number =
      std::from_chars(text.data(), text.data() + text.size(), epoch).ptr == text.data() + text.size();
  // 2026 and 20260301 are more likely meant as dates than as seconds since 1970.
  const bool looks_like_date =
      text.starts_with("20") && text[2] > '0' && (text.size() == 4 || text.size() == 8);
  if (is_number && epoch >= 0 && !looks_like_date) return epoch;
  throw UsageError{fmt::format(
      "--{} needs a date in UTC, such as 2026-03, 2026-03-01 or 2026-03-01T14:00, not '{}'", option, *given)};
}

Period period_option(const Arguments& arguments) {
  const Period period{date_option(arguments, "since").value_or(0),
                      date_option(arguments, "until").value_or(std::numeric_limits<std::int64_t>::max())};
  if (period.until <= period.since) throw UsageError{"the period is empty: it ends at the start of --until"};
  return period;
}

}  // namespace parley::cli
