#include "negotiator/check/inspection.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cassert>
#include <tuple>
#include <utility>

#include "config/knobs.hpp"
#include "config/partitions.hpp"
#include "negotiator/check/parts.hpp"

namespace parley::check {
namespace {

using config::Knob;
using config::KnobType;

/// A valid value to replace a refused one. An empty value would make errors in macros that use the knob.
std::string replacement_for(const Knob* knob) {
  if (knob == nullptr) return "0";
  if (!knob->default_value.empty()) return std::string{knob->default_value};
  if (knob->type == KnobType::text || knob->type == KnobType::list) return "";
  return fmt::format("{}", std::clamp(0.0, knob->range.min, knob->range.max));
}

std::string number_wanted(const Knob& knob) {
  assert(knob.type == KnobType::integer || knob.type == KnobType::real);
  const auto [min, max] = knob.range;
  const std::string_view kind = knob.type == KnobType::real ? "a number" : "a whole number";
  if (min == 0 && max == 1 && knob.type == KnobType::real) return "a fraction from 0 to 1: 25% is 0.25";
  if (min == config::Range{}.min) return std::string{kind};
  if (max == config::Range{}.max) return fmt::format("{}, {} or more", kind, min);
  return fmt::format("{} from {} to {}", kind, min, max);
}

/// The fix that follows from the knob's type, or an empty string.
std::string fix_for_type(const Knob& knob, const Diagnostic& refusal, const config::Configuration& knobs) {
  if (refusal.fault != Fault::bad_value && refusal.fault != Fault::bad_value_with_comment) return "";
  if (knob.type == KnobType::expression) return "correct the ClassAd expression; try it with parley eval";
  if (has_quoted_item(knobs, refusal.knob)) return std::string{kDropQuotes};
  if (const auto macro = bare_macro_in(knobs, refusal.knob)) return fmt::format("write $({})", *macro);
  if (knob.type == KnobType::boolean) return "write true or false";
  if (knob.type == KnobType::integer || knob.type == KnobType::real) return "write " + number_wanted(knob);
  return "";
}

auto sort_key(const Finding& finding) {
  return std::tie(finding.place.file, finding.place.line, finding.place.column, finding.message);
}

}  // namespace

Inspection::Inspection(const config::Configuration& configuration)
    : original_{configuration}, repaired_{configuration} {}

void Inspection::attempt(const Reader& read) {
  while (true) {
    try {
      read(repaired_);
      return;
    } catch (const InputError& error) {
      if (!recover(error.diagnostic())) return;
    }
  }
}

bool Inspection::recover(Diagnostic refusal) {
  const std::string& name = refusal.knob;
  if (was_refused(name)) {
    // The replacement was refused too, so the last resort is to unset the knob.
    const bool is_set = repaired_.assignment_of(name) != nullptr && !repaired_.raw(name).empty();
    if (is_set) hide(name);
    return is_set;
  }
  if (refused_.size() == kMaxErrors) {
    add(Severity::error, {.message = fmt::format("errors past the limit of {} are not shown", kMaxErrors),
                          .fix = "correct these, and check again"});
    return false;
  }
  const Knob* knob = config::find_knob(config::knob_of_partition(name, original_).value_or(name));
  if (knob != nullptr && refusal.fix.empty()) refusal.fix = fix_for_type(*knob, refusal, repaired_);
  add(Severity::error, refusal);
  if (repaired_.assignment_of(name) == nullptr) return false;
  refused_.insert(name);
  repaired_ = repaired_.with(fmt::format("{} = {}", name, replacement_for(knob)));
  return true;
}

void Inspection::hide(std::string_view knob) {
  if (repaired_.assignment_of(knob) != nullptr) repaired_ = repaired_.with(fmt::format("{} =", knob));
}

void Inspection::add(Severity severity, const Diagnostic& diagnostic) {
  findings_.push_back(to_finding(severity, diagnostic, original_));
}

void Inspection::warn(const std::vector<Diagnostic>& warnings) {
  for (const Diagnostic& warning : warnings) {
    // A warning about a refused knob is about its replacement, which nobody wrote.
    if (!was_refused(warning.knob)) add(Severity::warning, warning);
  }
}

void Inspection::warn(std::string_view knob, std::string message, std::string fix) {
  add(Severity::warning, original_.diagnostic(knob, std::move(message), std::move(fix)));
}

void Inspection::warn_instead(std::string_view knob, std::string message, std::string fix) {
  const auto is_about_it = [&](const Finding& finding) { return ascii::iequals(finding.knob, knob); };
  const auto is_its_error = [&](const Finding& finding) {
    return is_about_it(finding) && finding.severity == Severity::error;
  };
  if (std::ranges::any_of(findings_, is_its_error)) return;
  std::erase_if(findings_, is_about_it);
  warn(knob, std::move(message), std::move(fix));
}

std::vector<Finding> Inspection::findings() const {
  std::vector<Finding> all = findings_;
  // The loader's warning of a comment is dropped if the refusal of that value mentions the comment too.
  std::erase_if(all, [this](const Finding& warning) {
    return warning.fault == Fault::comment_in_value &&
           std::ranges::any_of(findings_, [&](const Finding& other) {
             return other.fault == Fault::bad_value_with_comment && other.knob == warning.knob;
           });
  });
  std::ranges::sort(all, {}, sort_key);
  all.erase(std::ranges::unique(all, {}, sort_key).begin(), all.end());
  return all;
}

}  // namespace parley::check
