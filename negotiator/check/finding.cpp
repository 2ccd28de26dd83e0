#include "negotiator/check/finding.hpp"

#include <fmt/core.h>

#include "config/knobs.hpp"
#include "config/macro_table.hpp"

namespace parley::check {
namespace {

std::string fix_for_ignored(const config::Knob& knob, std::string_view name,
                            const config::Configuration& configuration) {
  const config::Macro* macro = configuration.assignment_of(name);
  if (macro == nullptr) return fmt::format("remove {}", name);
  const bool has_prefix = macro->name.size() > name.size();
  if (knob.readers == config::Readers::negotiator || has_prefix) return fmt::format("remove {}", macro->name);
  return fmt::format(
      "keep it for the other daemons; if the negotiator can do without it, add NEGOTIATOR.{} =", name);
}

std::string general_fix(std::string_view name) {
  return name.empty() ? "correct what the message names" : fmt::format("correct the value of {}", name);
}

std::string default_fix(std::string_view name, const config::Configuration& configuration) {
  const config::Knob* knob = config::find_knob(name);
  if (knob != nullptr && !knob->why_ignored.empty()) return fix_for_ignored(*knob, name, configuration);
  return general_fix(name);
}

}  // namespace

std::string_view name_of(Severity severity) {
  return severity == Severity::error ? "error" : "warning";
}

Diagnostic to_diagnostic(const Finding& finding) {
  // With a fix that adds nothing, the log would take this for another warning than its reader's own.
  const std::string fix = finding.fix == general_fix(finding.knob) ? "" : finding.fix;
  return {finding.place, finding.message, finding.knob, fix, finding.fault};
}

Finding to_finding(Severity severity, const Diagnostic& diagnostic,
                   const config::Configuration& configuration) {
  Finding finding{severity,        diagnostic.place, diagnostic.message,
                  diagnostic.knob, diagnostic.fix,   diagnostic.fault};
  if (finding.fix.empty()) finding.fix = default_fix(finding.knob, configuration);
  // Whoever prints a finding adds the punctuation.
  if (finding.message.ends_with('.')) finding.message.pop_back();
  if (finding.place.file.empty() && finding.place.line == 0) {
    if (const auto place = configuration.place_of(finding.knob)) finding.place = *place;
  }
  return finding;
}

}  // namespace parley::check
