#include "negotiator/settings/files.hpp"

#include <fmt/core.h>

#include <cassert>
#include <string>
#include <utility>

#include "negotiator/settings/database_place.hpp"

namespace parley::settings {
namespace {

namespace fs = std::filesystem;
using config::Configuration;

constexpr std::string_view kSlotsKnob = "PARLEY_SLOTS_FILE";
constexpr std::string_view kJobsKnob = "PARLEY_JOBS_FILE";
constexpr std::string_view kPrioritiesKnob = "PARLEY_PRIORITIES_FILE";
constexpr std::string_view kMatchesKnob = "PARLEY_MATCHES_FILE";

std::optional<fs::path> optional_path(const Configuration& configuration, std::string_view knob) {
  const auto path = configuration.text(knob);
  if (path == "-") {
    throw InputError{
        configuration.diagnostic(knob, fmt::format("{} must name a file, not a standard stream", knob))};
  }
  return path;
}

fs::path required_path(const Configuration& configuration, std::string_view knob) {
  if (auto path = optional_path(configuration, knob)) return *std::move(path);
  throw InputError{
      configuration.diagnostic(knob, fmt::format("{} is not set", knob), std::string{kSetBothAdFiles})};
}

/// Each cycle replaces the matches file, so it must not be a file that holds anything else.
std::optional<fs::path> read_matches_path(const Configuration& configuration) {
  auto matches = optional_path(configuration, kMatchesKnob);
  if (!matches) return std::nullopt;
  std::error_code unreadable;  // The cycle reports a file that cannot be read or written.
  if (fs::exists(*matches, unreadable) && !fs::is_regular_file(*matches, unreadable)) {
    throw InputError{
        configuration.diagnostic(kMatchesKnob, fmt::format("{} must name an ordinary file", kMatchesKnob))};
  }
  const auto resolved = [&unreadable](const fs::path& path) {
    const fs::path canonical = fs::weakly_canonical(fs::absolute(path), unreadable);
    return unreadable ? path : canonical;
  };
  for (const std::string_view knob : {kSlotsKnob, kJobsKnob, kPrioritiesKnob, kDatabaseKnob}) {
    auto other = optional_path(configuration, knob);
    if (other && knob == kDatabaseKnob) other = find_database(configuration);
    if (other && resolved(*other) == resolved(*matches)) {
      throw InputError{
          configuration.diagnostic(kMatchesKnob, fmt::format("{} would overwrite {}", kMatchesKnob, knob))};
    }
  }
  return matches;
}

}  // namespace

bool names_ad_files(const Configuration& configuration) {
  return configuration.text(kSlotsKnob) || configuration.text(kJobsKnob);
}

std::vector<std::string_view> missing_ad_file_knobs(const Configuration& configuration) {
  if (!names_ad_files(configuration)) return {};
  std::vector<std::string_view> knobs{kSlotsKnob, kJobsKnob};
  std::erase_if(knobs, [&](std::string_view knob) { return configuration.text(knob).has_value(); });
  return knobs;
}

PoolFiles read_pool_files(const Configuration& configuration) {
  assert(names_ad_files(configuration));
  return {.slots = required_path(configuration, kSlotsKnob),
          .jobs = required_path(configuration, kJobsKnob),
          .priorities = optional_path(configuration, kPrioritiesKnob),
          .matches = read_matches_path(configuration)};
}

}  // namespace parley::settings
