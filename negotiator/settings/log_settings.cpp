#include "negotiator/settings/log_settings.hpp"

#include <algorithm>
#include <initializer_list>

#include <fmt/core.h>

#include "classad/ascii.hpp"
#include "negotiator/settings/files.hpp"

namespace parley::settings {
namespace {

constexpr std::size_t kUsualMaxBytes = 10 << 20;

bool is_one_of(std::string_view word, std::initializer_list<std::string_view> words) {
  return std::ranges::find(words, word) != words.end();
}

/// HTCondor also rotates by time, as in "1 Day".
bool is_time(std::string_view text) {
  text.remove_prefix(std::min(text.find_first_not_of("0123456789. \t"), text.size()));
  std::string unit = ascii::lower(text);
  if (unit.size() > 1 && unit.ends_with('s')) unit.pop_back();
  return is_one_of(unit,
                   {"s", "sec", "second", "min", "minute", "h", "hr", "hour", "d", "day", "w", "wk", "week"});
}

std::size_t max_bytes(const config::Configuration& configuration, std::string_view log_knob,
                      std::vector<Diagnostic>& warnings) {
  const std::string knob = fmt::format("MAX_{}", log_knob);
  if (!is_time(configuration.text(knob).value_or("")))
    return static_cast<std::size_t>(configuration.integer(knob));
  const std::string cause = configuration.place_of(knob) ? knob : "MAX_DEFAULT_LOG";
  warnings.push_back(configuration.diagnostic(
      cause, cause + " is a time, but Parley rotates only by size; using 10 Mb",
      cause == knob ? "write a size, such as 100 Mb"
                    : "set MAX_NEGOTIATOR_LOG and MAX_NEGOTIATOR_MATCH_LOG to sizes"));
  return kUsualMaxBytes;
}

std::size_t old_files(const config::Configuration& configuration, std::string_view log_knob) {
  constexpr std::int64_t kMaxOldFiles = 1000;
  const std::int64_t wanted = configuration.integer(fmt::format("MAX_NUM_{}", log_knob));
  return static_cast<std::size_t>(std::clamp<std::int64_t>(wanted, 1, kMaxOldFiles));
}

/// Empty for none. A log's default is in $(LOG), which means nothing unless the configuration says where that
/// is.
std::string file_of(const config::Configuration& configuration, std::string_view log_knob) {
  if (!configuration.place_of(log_knob) && !configuration.place_of("LOG") &&
      !configuration.place_of("LOCAL_DIR"))
    return "";
  const std::string file = configuration.text(log_knob).value_or("");
  return is_one_of(file, {"1>", "2>"}) ? "" : file;
}

std::string time_format(const config::Configuration& configuration) {
  if (configuration.boolean("LOGS_USE_TIMESTAMP")) return "%s";
  const std::string format = configuration.text("DEBUG_TIME_FORMAT").value_or("%m/%d/%y %H:%M:%S");
  return format.starts_with('"') ? format.substr(1, format.find('"', 1) - 1) : format;
}

}  // namespace

log::Destination log_destination(const config::Configuration& configuration,
                                 std::vector<Diagnostic>& warnings) {
  constexpr std::string_view kKnob = "NEGOTIATOR_LOG";
  const std::string file = file_of(configuration, kKnob);
  if (file.empty()) return {};
  if (file == "SYSLOG") {
    warnings.push_back(
        configuration.diagnostic(kKnob, "Parley does not log to SYSLOG; using standard error"));
    return {};
  }
  return {.file = file,
          .max_bytes = max_bytes(configuration, kKnob, warnings),
          .old_files = old_files(configuration, kKnob),
          .standard_error = false};
}

std::optional<MatchLog> match_log(const config::Configuration& configuration,
                                  std::vector<Diagnostic>& warnings) {
  constexpr std::string_view kKnob = "NEGOTIATOR_MATCH_LOG";
  // Matches over files are proposals, which must not get into the log of a negotiator that runs beside.
  if (names_ad_files(configuration) && !configuration.place_of(kKnob)) return std::nullopt;
  const std::string file = file_of(configuration, kKnob);
  if (file.empty()) return std::nullopt;
  if (file == "SYSLOG") {
    warnings.push_back(
        configuration.diagnostic(kKnob, "Parley does not log to SYSLOG; keeping no log of matches"));
    return std::nullopt;
  }
  return MatchLog{{file, max_bytes(configuration, kKnob, warnings), old_files(configuration, kKnob)},
                  time_format(configuration)};
}

}  // namespace parley::settings
