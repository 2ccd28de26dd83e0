// Functions over dates and durations.
#include <cmath>
#include <ctime>
#include <string>

#include <fmt/core.h>

#include "classad/apply.hpp"
#include "classad/functions/arguments.hpp"
#include "classad/time_text.hpp"

namespace parley::classad {
namespace {

constexpr std::int64_t kMinute = 60;
constexpr std::int64_t kHour = 60 * kMinute;
constexpr std::int64_t kDay = 24 * kHour;
constexpr std::int64_t kFirstYear = 1900;
/// Thirty million years: the C library's calendar holds every time up to here.
constexpr std::int64_t kLatest = 1'000'000'000'000'000;
constexpr std::uint64_t kStepsForCalendar = 20;

Value in_local_zone(const Arguments& arguments, std::int64_t epoch) {
  arguments.evaluation().charge(kStepsForCalendar);
  return Value::abstime(epoch, local_zone_offset(epoch));
}

/// The date and time that a clock in the time's own zone shows.
std::optional<std::tm> calendar_of(Value time) {
  if (!time.is(Type::abstime) || time.as_integer() > kLatest || time.as_integer() < -kLatest)
    return std::nullopt;
  const std::time_t shifted = time.as_integer() + time.zone_offset();
  std::tm calendar{};
  gmtime_r(&shifted, &calendar);
  return calendar;
}

Value epoch_now(Arguments& arguments) {
  return Value::integer(arguments.evaluation().environment().now);
}

Value current_time(Arguments& arguments) {
  return in_local_zone(arguments, arguments.evaluation().environment().now);
}

Value day_time(Arguments& arguments) {
  const auto now = calendar_of(current_time(arguments));
  if (!now) return Value::error();
  return Value::reltime(static_cast<double>((now->tm_hour * kHour) + (now->tm_min * kMinute) + now->tm_sec));
}

Value time_zone_offset(Arguments& arguments) {
  return Value::reltime(current_time(arguments).zone_offset());
}

Value absolute_time(Arguments& arguments) {
  if (arguments.size() == 0) return current_time(arguments);
  const Value value = arguments[0];
  const Value zone = arguments.value_or(1, Value::integer(0));
  const auto offset = zone.is(Type::reltime) ? zone.as_real() : zone.number();
  if (any_is(Type::boolean, value, zone) || !offset || !(std::abs(*offset) <= INT32_MAX))
    return Value::error();
  if (value.is(Type::abstime)) return value;
  if (value.is(Type::string) && arguments.evaluation().charge(kStepsForCalendar))
    return parse_abstime(value.as_string()).value_or(Value::error());
  const auto seconds = arguments.to_real(value);
  if (!seconds) return unsuited(value);
  if (arguments.size() == 1) return in_local_zone(arguments, to_integer(*seconds));
  return Value::abstime(to_integer(*seconds), static_cast<std::int32_t>(*offset));
}

Value relative_time(Arguments& arguments) {
  const Value value = arguments[0];
  if (value.is(Type::reltime)) return value;
  if (value.is(Type::boolean)) return Value::error();
  const auto seconds = value.is(Type::string) ? parse_reltime(value.as_string()) : arguments.to_real(value);
  return seconds ? Value::reltime(*seconds) : unsuited(value);
}

/// A part of a date in the local zone, or of a duration. Null or 0 where the part does not exist.
template <int std::tm::* kField, std::int64_t kOrigin, std::int64_t kUnit = 0,
          std::int64_t kNextUnit = INT64_MAX>
Value time_part(Arguments& arguments) {
  const Value time = arguments[0];
  if constexpr (kUnit != 0) {
    if (time.is(Type::reltime)) return Value::integer(to_integer(time.as_real()) % kNextUnit / kUnit);
  }
  if constexpr (kField != nullptr) {
    const auto calendar =
        calendar_of(time.is(Type::abstime) ? in_local_zone(arguments, time.as_integer()) : time);
    if (calendar) return Value::integer((*calendar).*kField + kOrigin);
  }
  return Value::error();
}

Value make_ad(const Arguments& arguments,
              std::initializer_list<std::pair<std::string_view, Value>> attributes) {
  constexpr std::size_t kBytes = 1024;
  Evaluation& evaluation = arguments.evaluation();
  if (!evaluation.charge(100) || !evaluation.reserve(kBytes)) return Value::error();
  AdBuilder builder{evaluation.scratch()};
  for (const auto& [name, value] : attributes) builder.set(name, value);
  return Value::ad(evaluation.scratch().make<Scope>(&evaluation.scratch().make<Ad>(builder.build())));
}

Value split_duration(const Arguments& arguments, double seconds) {
  const std::int64_t whole = to_integer(std::abs(seconds));
  std::int64_t parts[] = {whole / kDay, whole % kDay / kHour, whole % kHour / kMinute};
  double rest = std::fmod(std::abs(seconds), kMinute);
  // The sign goes to the first part that is not zero.
  if (seconds < 0) {
    auto* first = std::ranges::find_if(parts, [](std::int64_t part) { return part != 0; });
    if (first != std::end(parts)) {
      *first = -*first;
    } else {
      rest = -rest;
    }
  }
  return make_ad(arguments, {{"Type", Value::string("RelativeTime")},
                             {"Days", Value::integer(parts[0])},
                             {"Hours", Value::integer(parts[1])},
                             {"Minutes", Value::integer(parts[2])},
                             {"Seconds", Value::real(rest)}});
}

/// Takes a number as seconds since 1970.
Value as_date(const Arguments& arguments, Value time) {
  const bool number = time.is(Type::integer) || time.is(Type::real);
  return number ? in_local_zone(arguments, to_integer(*time.number())) : time;
}

Value split_time(Arguments& arguments) {
  const Value time = as_date(arguments, arguments[0]);
  if (time.is(Type::reltime)) return split_duration(arguments, time.as_real());
  const auto calendar = calendar_of(time);
  if (!calendar) return unsuited(time);
  return make_ad(arguments, {{"Type", Value::string("AbsoluteTime")},
                             {"Year", Value::integer(calendar->tm_year + kFirstYear)},
                             {"Month", Value::integer(calendar->tm_mon + 1)},
                             {"Day", Value::integer(calendar->tm_mday)},
                             {"Hours", Value::integer(calendar->tm_hour)},
                             {"Minutes", Value::integer(calendar->tm_min)},
                             {"Seconds", Value::integer(calendar->tm_sec)},
                             {"Offset", Value::integer(time.zone_offset())}});
}

/// The reverse of splitTime().
std::optional<std::tm> calendar_in(const Arguments& arguments, const Scope& ad) {
  const auto part = [&](std::string_view name, int origin) {
    const Expr* definition = ad.ad->find(Name{name});
    const Value value = definition != nullptr ? arguments.evaluation().follow(*definition, ad, ad) : Value{};
    if (!value.is(Type::integer)) return 0;
    return static_cast<int>(std::clamp<std::int64_t>(value.as_integer(), -1'000'000, 1'000'000)) - origin;
  };
  std::tm calendar{};
  calendar.tm_year = part("Year", kFirstYear);
  calendar.tm_mon = part("Month", 1);
  calendar.tm_mday = part("Day", 0);
  calendar.tm_hour = part("Hours", 0);
  calendar.tm_min = part("Minutes", 0);
  calendar.tm_sec = part("Seconds", 0);
  return calendar_of(Value::abstime(timegm(&calendar), 0));
}

Value format_time(Arguments& arguments) {
  const Value time = as_date(arguments, arguments.value_or(0, epoch_now(arguments)));
  auto calendar = time.is(Type::ad) ? calendar_in(arguments, time.as_ad()) : calendar_of(time);
  const auto format = arguments.string_or(1, "%c").text();
  if (!calendar || !format || !arguments.evaluation().charge(2 * kStepsForCalendar + format->size()))
    return Value::error();
  calendar->tm_zone = nullptr;  // %Z is then the local standard time, as in HTCondor.
  std::array<char, 1024> text{};
  return arguments.keep(
      {text.data(), std::strftime(text.data(), text.size(), std::string{*format}.c_str(), &*calendar)});
}

Value interval(Arguments& arguments) {
  const auto seconds = arguments.to_real(arguments[0]);
  if (!seconds || !arguments.evaluation().charge(kStepsForCalendar)) return Value::error();
  const std::int64_t whole = to_integer(std::abs(*seconds));
  const std::string text = fmt::format("{}+{:02}:{:02}:{:02}", whole / kDay, whole % kDay / kHour,
                                       whole % kHour / kMinute, whole % kMinute);
  const std::size_t start = std::min(text.find_first_not_of("0+:"), text.size() - 1);
  return arguments.keep((*seconds <= -1 ? "-" : "") + text.substr(start));
}

constexpr Function kTimeFunctions[] = {
    {"time", 0, 0, epoch_now},
    {"currentTime", 0, 0, current_time},
    {"dayTime", 0, 0, day_time},
    {"timeZoneOffset", 0, 0, time_zone_offset},
    {"absTime", 0, 2, absolute_time},
    {"relTime", 1, 1, relative_time},
    {"getYear", 1, 1, time_part<&std::tm::tm_year, kFirstYear>},
    {"getMonth", 1, 1, time_part<&std::tm::tm_mon, 1>},
    {"getDayOfYear", 1, 1, time_part<&std::tm::tm_yday, 0>},
    {"getDayOfMonth", 1, 1, time_part<&std::tm::tm_mday, 0>},
    {"getDayOfWeek", 1, 1, time_part<&std::tm::tm_wday, 0>},
    {"getDays", 1, 1, time_part<nullptr, 0, kDay>},
    {"getHours", 1, 1, time_part<&std::tm::tm_hour, 0, kHour, kDay>},
    {"getMinutes", 1, 1, time_part<&std::tm::tm_min, 0, kMinute, kHour>},
    {"getSeconds", 1, 1, time_part<&std::tm::tm_sec, 0, 1, kMinute>},
    {"splitTime", 1, 1, split_time},
    {"formatTime", 0, 2, format_time},
    {"interval", 1, 1, interval},
};

}  // namespace

std::span<const Function> time_functions() {
  return kTimeFunctions;
}

}  // namespace parley::classad
