#include "negotiator/cli/change_notes.hpp"

#include <algorithm>
#include <map>
#include <optional>
#include <set>

#include <fmt/format.h>

#include "config/deciding_knobs.hpp"
#include "config/partitions.hpp"

namespace parley::cli {
namespace {

using config::Configuration;

/// Whether a macro that is no deciding knob is part of the value of one.
bool reaches_decisions(const std::string& name, const Configuration& configuration) {
  const Configuration altered = configuration.with_values({{name, "altered"}}, "");
  return config::deciding_knobs(altered) != config::deciding_knobs(configuration);
}

std::string subject_of(std::vector<std::string> names) {
  constexpr std::size_t kMaxNamed = 10;
  if (names.size() == 1) return names.front();
  const std::size_t named = std::min(names.size() - 1, kMaxNamed);
  const std::string rest =
      named + 1 == names.size() ? names.back() : fmt::format("{} more", names.size() - named);
  names.resize(named);
  return fmt::format("Each of {} and {}", fmt::join(names, ", "), rest);
}

/// Beside condor_negotiator, even a copy of its own file changes this knob.
std::optional<std::string> note_on_group_order(const Configuration& present, const Configuration& changed) {
  constexpr std::string_view kKnob = "GROUP_SORT_EXPR";
  if (changed.place_of(kKnob) || !changed.text("GROUP_NAMES") || has_same_value(kKnob, present, changed))
    return std::nullopt;
  return "GROUP_SORT_EXPR changes too: the other file does not set it, so it gets Parley's default, which is "
         "not HTCondor's.";
}

}  // namespace

std::vector<std::string> notes_on_changes(const Configuration& present, const Configuration& changed,
                                          config::KnobEffect (*effect_of)(std::string_view name)) {
  std::set<std::string, ascii::ILess> names;
  for (const Configuration* each : {&changed, &present})
    std::ranges::move(each->names(), std::inserter(names, names.end()));

  std::map<std::string_view, std::vector<std::string>> by_caveat;
  for (const std::string& name : names) {
    // `parley check` tells of a knob that a partition cannot set, and the others act at once.
    if (config::knob_of_partition(name, changed) || config::knob_of_partition(name, present)) continue;
    const auto [decides, caveat] = effect_of(name);
    if (caveat.empty() || has_same_value(name, present, changed)) continue;
    if (decides || !(reaches_decisions(name, changed) || reaches_decisions(name, present)))
      by_caveat[caveat].push_back(name);
  }
  std::vector<std::string> notes;
  notes.reserve(by_caveat.size());
  for (const auto& [caveat, knobs] : by_caveat)
    notes.push_back(fmt::format("{} {}.", subject_of(knobs), caveat));
  if (const auto note = note_on_group_order(present, changed)) notes.push_back(*note);
  return notes;
}

}  // namespace parley::cli
