#include "negotiator/settings/log_settings.hpp"

#include <algorithm>
#include <initializer_list>

#include "classad/ascii.hpp"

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

std::size_t max_bytes(const config::Configuration& configuration, std::vector<Diagnostic>& warnings) {
  constexpr std::string_view kKnob = "MAX_NEGOTIATOR_LOG";
  if (!is_time(configuration.text(kKnob).value_or("")))
    return static_cast<std::size_t>(configuration.integer(kKnob));
  warnings.push_back(configuration.diagnostic(
      kKnob, "MAX_NEGOTIATOR_LOG is a time, but Parley rotates only by size; using 10 Mb"));
  return kUsualMaxBytes;
}

}  // namespace

log::Destination log_destination(const config::Configuration& configuration,
                                 std::vector<Diagnostic>& warnings) {
  // The default is $(LOG)/NegotiatorLog, which means nothing unless the configuration says where that is.
  const auto is_set = [&configuration](std::string_view name) {
    return configuration.place_of(name).has_value();
  };
  if (!is_set("NEGOTIATOR_LOG") && !is_set("LOG") && !is_set("LOCAL_DIR")) return {};
  const std::string file = configuration.text("NEGOTIATOR_LOG").value_or("");
  if (is_one_of(file, {"", "1>", "2>"})) return {};
  if (file == "SYSLOG") {
    warnings.push_back(
        configuration.diagnostic("NEGOTIATOR_LOG", "Parley does not log to SYSLOG; using standard error"));
    return {};
  }
  constexpr std::int64_t kMaxOldFiles = 1000;
  const std::int64_t old_files = configuration.integer("MAX_NUM_NEGOTIATOR_LOG");
  return {.file = file,
          .max_bytes = max_bytes(configuration, warnings),
          .old_files = static_cast<std::size_t>(std::clamp<std::int64_t>(old_files, 1, kMaxOldFiles)),
          .standard_error = false};
}

}  // namespace parley::settings
