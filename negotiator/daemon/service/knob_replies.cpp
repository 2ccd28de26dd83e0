#include "negotiator/daemon/service/knob_replies.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <set>
#include <tuple>

#include "classad/pattern.hpp"
#include "config/builtins.hpp"
#include "config/deciding_knobs.hpp"
#include "config/knobs.hpp"
#include "config/macro_table.hpp"
#include "negotiator/cedar/net/text.hpp"
#include "negotiator/cedar/wire/version.hpp"
#include "negotiator/pool/query/running_knobs.hpp"

namespace parley::daemon {
namespace {

using config::Configuration;
using config::Macro;

/// Macros that are no knobs and have a value without being set. Python's RemoteParam asks only for names
/// that were listed.
constexpr std::string_view kListedBuiltins[] = {"COLLECTOR_HOST",
                                                "DETECTED_CPUS",
                                                "DETECTED_MEMORY",
                                                "FULL_HOSTNAME",
                                                "HOSTNAME",
                                                "IP_ADDRESS",
                                                "LOCAL_DIR",
                                                "LOCALNAME",
                                                "LOCK",
                                                "LOG",
                                                "PID",
                                                "RELEASE_DIR",
                                                "RUN",
                                                "SPOOL",
                                                "SUBSYSTEM",
                                                "UID_DOMAIN",
                                                "USERNAME"};

/// What condor_config_val -summary sends in place of a pattern.
constexpr std::string_view kSummaryPattern = ".*|.summary";

/// A pattern is matched on the main thread, so all other commands wait for it.
constexpr std::uint64_t kMaxPatternWork = 10 * classad::Pattern::kMaxWork;

KnobReply one_string(std::optional<std::string> text) {
  return {.strings = {std::move(text)}};
}

std::optional<std::string> expanded(const Configuration& configuration, std::string_view name) try {
  return configuration.text(name);
} catch (const InputError&) {
  return std::nullopt;  // A macro that nothing uses may be faulty.
}

std::set<std::string, ascii::ILess> all_names(const Configuration& configuration) {
  std::set<std::string, ascii::ILess> names{std::begin(kListedBuiltins), std::end(kListedBuiltins)};
  for (const config::KnobSection& section : config::knob_sections()) {
    for (const config::Knob& knob : section.knobs) {
      const bool is_family = knob.name.find('<') != std::string_view::npos;
      if (!is_family && knob.why_ignored.empty() && !knob.default_value.empty()) names.emplace(knob.name);
    }
  }
  for (const std::string& name : configuration.names()) {
    names.insert(name);
    if (const Macro* macro = configuration.assignment_of(name)) names.insert(macro->name);
  }
  return names;
}

/// The assignments in force, by file and line.
std::vector<const Macro*> assignments(const Configuration& configuration) {
  std::vector<const Macro*> macros;
  for (const std::string& name : configuration.names()) {
    if (const Macro* macro = configuration.assignment_of(name)) macros.push_back(macro);
  }
  std::ranges::sort(
      macros, {}, [](const Macro* each) { return std::tie(each->place.file, each->place.line, each->name); });
  return macros;
}

KnobReply names_matching(const Configuration& configuration, std::string_view text) try {
  const classad::Pattern pattern{text, "i"};
  KnobReply reply;
  std::uint64_t work = 0;
  for (const std::string& name : all_names(configuration)) {
    const classad::Pattern::Match match = pattern.search(name);
    work += match.work;
    if (match.gave_up || work > kMaxPatternWork) throw InputError{{}, "the pattern takes too much work"};
    if (match.found()) reply.strings.emplace_back(name);
  }
  return reply.strings.empty() ? one_string("") : reply;
} catch (const InputError& error) {
  return one_string(fmt::format("!error:regex:0: {}", error.diagnostic().message));
}

/// The names that differ from their defaults, under a `#` line for each file.
KnobReply summary(const Configuration& configuration) {
  KnobReply reply = one_string(
      fmt::format("#{} {}", configuration.text("LOCALNAME").value_or(""), cedar::condor_version()));
  const Macro* previous = nullptr;
  for (const Macro* macro : assignments(configuration)) {
    if (macro->raw == config::builtin(macro->name)) continue;
    if (previous == nullptr || previous->place.file != macro->place.file)
      reply.strings.emplace_back('#' + macro->place.file);
    reply.strings.emplace_back(macro->name);
    previous = macro;
  }
  return reply;
}

KnobReply statistics(const Configuration& configuration) {
  const std::vector<const Macro*> macros = assignments(configuration);
  std::set<std::string_view> files;
  std::size_t bytes = 0;
  for (const Macro* macro : macros) {
    files.insert(macro->place.file);
    bytes += macro->name.size() + macro->raw.size();
  }
  OutgoingAd ad;
  ad.set("Macros", macros.size());
  ad.set("Files", files.size());
  ad.set("StringBytes", bytes);
  // The string is HTCondor's count of look-ups, which Parley does not keep.
  return {.strings = {std::string{}}, .ad = std::move(ad)};
}

/// The value, the assignment, its place and the default. HTCondor adds a count of uses.
KnobReply macro_in_detail(const Configuration& configuration, std::string_view name) {
  const std::optional<std::string> value = expanded(configuration, name);
  const std::string fallback{config::builtin(name)};
  if (const Macro* macro = configuration.assignment_of(name)) {
    const Place& place = macro->place;
    return {.strings = {
                macro->raw.empty() ? std::string{} : value, fmt::format("{} = {}", macro->name, macro->raw),
                place.line == 0 ? place.file : fmt::format("{}, line {}", place.file, place.line), fallback}};
  }
  const std::string_view raw = configuration.raw(name);
  if (raw.empty() && !value) return one_string(std::nullopt);
  return {.strings = {value.value_or(""),
                      fmt::format("{} = {}", name, raw.empty() ? value.value_or("") : raw),
                      fallback.empty() ? "<Detected>" : "<Default>", fallback}};
}

}  // namespace

KnobReply plain_knob_reply(const Configuration& configuration, std::string_view name) {
  if (name != pool::kAllDecidingKnobs)
    return one_string(expanded(configuration, name).value_or("Not defined"));
  const config::KnobValues values = config::deciding_knobs(configuration);
  KnobReply reply = one_string(std::to_string(values.size()));
  for (const auto& [knob, value] : values) {
    reply.strings.emplace_back(knob);
    reply.strings.emplace_back(value);
  }
  return reply;
}

KnobReply detailed_knob_reply(const Configuration& configuration, std::string_view question) {
  if (!question.starts_with('?')) return macro_in_detail(configuration, question);
  if (question == "?stats") return statistics(configuration);
  const auto [verb, pattern] = cedar::cut(question, ':');
  if (verb != "?names") return one_string(fmt::format("!error:unsup:1: parleyd does not know {:.200}", verb));
  return pattern.starts_with(kSummaryPattern) ? summary(configuration)
                                              : names_matching(configuration, pattern);
}

}  // namespace parley::daemon
