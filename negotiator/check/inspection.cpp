#include "negotiator/check/inspection.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <tuple>
#include <utility>

#include "config/knobs.hpp"

namespace parley::check {
namespace {

using config::Knob;
using config::KnobType;

/// A sound value rather than none, so that macros that are built on the knob stay sound too.
std::string stand_in(const Knob* knob) {
  if (knob == nullptr) return "0";
  if (!knob->initial.empty()) return std::string{knob->initial};
  if (knob->type == KnobType::text || knob->type == KnobType::list) return "";
  return fmt::format("{}", std::clamp(0.0, knob->range.least, knob->range.most));
}

std::string number_wanted(const Knob& knob) {
  const auto [least, most] = knob.range;
  const std::string_view kind = knob.type == KnobType::real ? "a number" : "a whole number";
  if (least == 0 && most == 1 && knob.type == KnobType::real) return "a fraction from 0 to 1: 25% is 0.25";
  if (least == config::Range{}.least) return std::string{kind};
  if (most == config::Range{}.most) return fmt::format("{}, {} or more", kind, least);
  return fmt::format("{} from {} to {}", kind, least, most);
}

/// Makes the fix as exact as the knob's type allows.
void advise(Finding& error, const Knob& knob) {
  if (error.message.find("it must be") == std::string::npos) {
    if (knob.type == KnobType::expression)
      error.fix = "correct the ClassAd expression; try it with parley eval";
  } else if (knob.type == KnobType::boolean) {
    error.fix = "write true or false";
  } else if (knob.type == KnobType::integer || knob.type == KnobType::real) {
    error.fix = "write " + number_wanted(knob);
  }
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

bool Inspection::recover(const Diagnostic& refusal) {
  Finding error = to_finding(Severity::error, refusal, repaired_);
  const std::string name = error.knob;
  if (was_refused(name)) {
    const bool has_stand_in = repaired_.assignment_of(name) != nullptr && !repaired_.raw(name).empty();
    if (has_stand_in) hide(name);
    return has_stand_in;
  }
  if (refused_.size() == kMaxErrors) {
    add({.severity = Severity::error,
         .message = fmt::format("errors past the limit of {} are not shown", kMaxErrors),
         .fix = "correct these, and check again"});
    return false;
  }
  const Knob* knob = config::find_knob(name);
  if (knob != nullptr) advise(error, *knob);
  add(std::move(error));
  if (repaired_.assignment_of(name) == nullptr) return false;
  refused_.insert(name);
  repaired_ = repaired_.with(fmt::format("{} = {}", name, stand_in(knob)));
  return true;
}

void Inspection::hide(std::string_view knob) {
  if (repaired_.assignment_of(knob) != nullptr) repaired_ = repaired_.with(fmt::format("{} =", knob));
}

void Inspection::add(Finding finding) {
  findings_.push_back(std::move(finding));
}

void Inspection::warn(const std::vector<Diagnostic>& warnings) {
  for (const Diagnostic& warning : warnings) {
    Finding finding = to_finding(Severity::warning, warning, original_);
    // Otherwise it would be about the stand-in, which nobody wrote.
    if (!was_refused(finding.knob)) add(std::move(finding));
  }
}

void Inspection::warn(std::string_view knob, std::string message, std::string fix) {
  add({Severity::warning, original_.place_of(knob).value_or(Place{}), std::string{knob}, std::move(message),
       std::move(fix)});
}

std::vector<Finding> Inspection::findings() const {
  std::vector<Finding> all = findings_;
  // The loader warns of a comment in a value, and so does the refusal of that value.
  std::erase_if(all, [this](const Finding& warning) {
    return warning.severity == Severity::warning && std::ranges::any_of(findings_, [&](const Finding& other) {
             return other.knob == warning.knob && other.message.find(warning.fix) != std::string::npos;
           });
  });
  std::ranges::sort(all, {}, sort_key);
  all.erase(std::ranges::unique(all, {}, sort_key).begin(), all.end());
  return all;
}

}  // namespace parley::check
