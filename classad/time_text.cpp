#include "classad/time_text.hpp"

#include <algorithm>
#include <array>
#include <charconv>
#include <cmath>
#include <cstdlib>
#include <ctime>

#include <fmt/format.h>

#include "classad/ascii.hpp"

namespace parley::classad {
namespace {

constexpr std::string_view kDigits = "0123456789";

std::optional<int> take_digits(std::string_view& text, std::size_t count) {
  if (text.size() < count || text.substr(0, count).find_first_not_of(kDigits) != std::string_view::npos) {
    return std::nullopt;
  }
  int number = 0;
  std::from_chars(text.data(), text.data() + count, number);
  text.remove_prefix(count);
  return number;
}

/// Removes a final "Z", "+02:00" or "-0630".
std::optional<std::int32_t> take_zone(std::string_view& text) {
  if (text.ends_with('Z') || text.ends_with('z')) {
    text.remove_suffix(1);
    return 0;
  }
  const auto sign = text.find_last_of("+-");
  if (sign == std::string_view::npos || sign < std::string_view{"20240309"}.size()) return std::nullopt;
  auto rest = text.substr(sign + 1);
  const auto hours = take_digits(rest, 2);
  if (rest.starts_with(':')) rest.remove_prefix(1);
  const auto minutes = take_digits(rest, 2);
  if (!hours || !minutes || !rest.empty()) return std::nullopt;
  const int offset = ((*hours * 60) + *minutes) * (text[sign] == '-' ? -60 : 60);
  text = text.substr(0, sign);
  return offset;
}

/// Fields past their ends carry over, and must leave a year of four digits and a zone's hours of two.
bool can_be_spelled(std::int64_t epoch, std::int32_t zone_offset) {
  constexpr std::int64_t kYear0 = -62'167'219'200;
  constexpr std::int64_t kYear10000 = 253'402'300'800;
  const std::int64_t shifted = epoch + zone_offset;
  return shifted >= kYear0 && shifted < kYear10000 && std::abs(zone_offset) < 100 * 3600;
}

struct Part {
  double amount;
  char mark;  ///< What follows the number, in lower case; 0 at the end.
};

std::optional<Part> take_part(std::string_view& text) {
  Part part{};
  if (kDigits.find(text.front()) == std::string_view::npos && text.front() != '.') return std::nullopt;
  const auto [end, problem] =
      std::from_chars(text.data(), text.data() + text.size(), part.amount, std::chars_format::fixed);
  if (problem != std::errc{}) return std::nullopt;
  text = ascii::trim(text.substr(static_cast<std::size_t>(end - text.data())));
  if (!text.empty()) {
    part.mark = ascii::lower(text.front());
    text = ascii::trim(text.substr(1));
  }
  return part;
}

}  // namespace

std::optional<Value> parse_abstime(std::string_view text) {
  text = ascii::trim(text);
  const auto zone = take_zone(text);
  std::array<int, 6> fields{0, 1, 1, 0, 0, 0};
  for (std::size_t i = 0; i < fields.size(); ++i) {
    text.remove_prefix(std::min(text.find_first_of(kDigits), text.size()));
    if (i > 0 && text.empty()) break;
    const auto field = take_digits(text, i == 0 ? 4 : 2);
    if (!field) return std::nullopt;
    fields[i] = *field;
  }
  if (!ascii::trim(text).empty()) return std::nullopt;

  std::tm civil{};
  civil.tm_year = fields[0] - 1900;
  civil.tm_mon = fields[1] - 1;
  civil.tm_mday = fields[2];
  civil.tm_hour = fields[3];
  civil.tm_min = fields[4];
  civil.tm_sec = fields[5];
  civil.tm_isdst = -1;
  const std::int64_t epoch = zone ? timegm(&civil) - *zone : std::mktime(&civil);
  // Zones of past centuries have odd seconds, which no text can spell.
  const std::int32_t offset = zone ? *zone : local_zone_offset(epoch) / 60 * 60;
  if (!can_be_spelled(epoch, offset)) return std::nullopt;
  return Value::abstime(epoch, offset);
}

std::optional<double> parse_reltime(std::string_view text) {
  struct Unit {
    std::string_view marks;
    double seconds;
  };
  constexpr std::array<Unit, 4> kUnits{{{{"s\0", 2}, 1}, {"m:", 60}, {"h:", 3600}, {"d+", 86400}}};

  text = ascii::trim(text);
  const bool negative = text.starts_with('-');
  if (negative) text = ascii::trim(text.substr(1));
  std::array<Part, kUnits.size()> parts{};
  std::size_t count = 0;
  while (!text.empty()) {
    const auto part = take_part(text);
    if (!part || count == parts.size()) return std::nullopt;
    parts[count++] = *part;
  }
  // A colon's meaning depends on what follows it, so units are assigned from the right.
  double seconds = 0;
  for (const auto& unit : kUnits) {
    if (count > 0 && unit.marks.find(parts[count - 1].mark) != std::string_view::npos) {
      seconds += parts[--count].amount * unit.seconds;
    }
  }
  if (count != 0) return std::nullopt;
  return negative ? -seconds : seconds;
}

std::string abstime_text(std::int64_t epoch, std::int32_t zone_offset) {
  constexpr std::int64_t kFarthest = std::int64_t{1} << 55;  // Its year still fits in an int.
  const std::time_t shifted = std::clamp(epoch, -kFarthest, kFarthest) + zone_offset;
  std::tm civil{};
  gmtime_r(&shifted, &civil);
  const std::int64_t minutes = std::abs(std::int64_t{zone_offset}) / 60;
  return fmt::format("{:04}-{:02}-{:02}T{:02}:{:02}:{:02}{}{:02}:{:02}", civil.tm_year + 1900,
                     civil.tm_mon + 1, civil.tm_mday, civil.tm_hour, civil.tm_min, civil.tm_sec,
                     zone_offset > 0 ? '+' : '-', minutes / 60, minutes % 60);
}

std::string reltime_text(double seconds) {
  const double total = std::round(std::abs(seconds) * 1000) / 1000;
  if (!std::isfinite(total)) return fmt::format("{}", seconds);
  std::string text = seconds < 0 ? "-" : "";
  if (total >= 86400) text += fmt::format("{:.0f}+", std::floor(total / 86400));
  if (total >= 3600) text += fmt::format("{:02.0f}:", std::floor(std::fmod(total, 86400) / 3600));
  if (total >= 60) text += fmt::format("{:02.0f}:", std::floor(std::fmod(total, 3600) / 60));
  return text + fmt::format("{:02g}", std::fmod(total, 60));
}

std::int32_t local_zone_offset(std::int64_t epoch) {
  const std::time_t moment = epoch;
  std::tm civil{};
  return localtime_r(&moment, &civil) != nullptr ? static_cast<std::int32_t>(civil.tm_gmtoff) : 0;
}

}  // namespace parley::classad
