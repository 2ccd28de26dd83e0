#include "negotiator/records/dates.hpp"

#include <charconv>
#include <ctime>

#include "classad/ascii.hpp"
#include "negotiator/process/format_time.hpp"

namespace parley::records {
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

std::optional<std::int64_t> parse_date(std::string_view typed) {
  const std::string text = ascii::upper(ascii::trim(typed));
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
  return std::nullopt;
}

std::string time_text(std::int64_t epoch) {
  return format_time(epoch, "%F %T UTC", true);
}

std::string day_text(std::int64_t epoch) {
  return format_time(epoch, "%F", true);
}

}  // namespace parley::records
