#include "negotiator/check/finding.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "classad/ascii.hpp"
#include "config/knobs.hpp"

namespace parley::check {
namespace {

/// The knob that was set where the diagnostic points, or else the first that it names.
std::string knob_in(const Diagnostic& diagnostic, const config::Configuration& configuration) {
  const std::string text = to_string(diagnostic);
  const auto words = ascii::items(text, " ,:;'");
  auto found = std::ranges::find_if(words, [&](std::string_view word) {
    const auto place = configuration.place_of(word);
    return place && to_string(*place) == to_string(diagnostic.place);
  });
  if (found == words.end()) found = std::ranges::find_if(words, config::find_knob);
  return found == words.end() ? "" : std::string{*found};
}

/// Where a closing clause of advice begins, as in "X is unknown; write Y".
std::size_t start_of_advice(std::string_view message) {
  const auto at = message.rfind("; ");
  if (at == std::string_view::npos) return at;
  const std::string_view clause = message.substr(at + 2);
  const auto opens = [clause](std::string_view opening) { return clause.starts_with(opening); };
  constexpr std::string_view kOpenings[] = {"a comment ", "add ",  "end ", "move ",
                                            "remove ",    "save ", "set ", "write "};
  return std::ranges::any_of(kOpenings, opens) ? at : std::string_view::npos;
}

std::string usual_fix(std::string_view name) {
  const config::Knob* knob = config::find_knob(name);
  if (knob != nullptr && !knob->why_ignored.empty()) return fmt::format("remove {}", name);
  return name.empty() ? "correct what the message names" : fmt::format("correct the value of {}", name);
}

}  // namespace

std::string_view name_of(Severity severity) {
  return severity == Severity::error ? "error" : "warning";
}

Diagnostic to_diagnostic(const Finding& finding) {
  return {finding.place, fmt::format("{}; {}", finding.message, finding.fix)};
}

Finding to_finding(Severity severity, const Diagnostic& diagnostic,
                   const config::Configuration& configuration) {
  const auto advice = start_of_advice(diagnostic.message);
  Finding finding{severity, diagnostic.place, knob_in(diagnostic, configuration),
                  diagnostic.message.substr(0, advice)};
  finding.fix = advice == std::string::npos ? usual_fix(finding.knob) : diagnostic.message.substr(advice + 2);
  if (finding.message.ends_with('.')) finding.message.pop_back();
  if (finding.place.file.empty() && finding.place.line == 0)
    finding.place = configuration.place_of(finding.knob).value_or(Place{});
  return finding;
}

}  // namespace parley::check
