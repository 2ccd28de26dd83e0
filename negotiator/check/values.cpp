#include <fmt/core.h>

#include <cmath>

#include "config/constant.hpp"
#include "config/knobs.hpp"
#include "negotiator/check/parts.hpp"
#include "negotiator/cycle/model/concurrency_limits.hpp"

namespace parley::check {
namespace {

using config::Configuration;
using config::Knob;
using config::KnobType;

/// Whether parleyd refuses every value that is not of the knob's type. It does not for a family of
/// HTCondor's, which is read only for the groups and levels in use. A log's size may also be a time,
/// REQUIRE_LOCAL_CONFIG_FILE may be anything, and a partition's bad expression costs only a warning.
bool is_strictly_typed(const Knob& knob) {
  const bool is_family = knob.name.find('<') != std::string_view::npos;
  const bool is_log_size = knob.type == KnobType::size && knob.name.ends_with("_LOG");
  return knob.why_ignored.empty() && (!is_family || knob.name.starts_with("PARLEY_")) && !is_log_size &&
         knob.name != "PARLEY_PARTITION_<partition>" && knob.name != "REQUIRE_LOCAL_CONFIG_FILE";
}

void read_as(KnobType type, const Configuration& knobs, std::string_view name) {
  if (ascii::trim(knobs.text(name).value_or("")).empty()) return;
  classad::ExprPool pool;
  if (type == KnobType::boolean) std::ignore = knobs.boolean(name);
  if (type == KnobType::integer || type == KnobType::size) std::ignore = knobs.integer(name);
  if (type == KnobType::real) std::ignore = knobs.real(name);
  if (type == KnobType::expression) std::ignore = knobs.expression(name, pool);
}

/// What `text` would come to if no division dropped its remainder.
std::optional<double> with_exact_division(std::string_view text) try {
  std::string exact;
  for (const char each : text) exact += each == '/' ? std::string{"*1.0/"} : std::string{each};
  config::Budget budget;
  return config::evaluate_constant(exact, budget).real;
} catch (const config::Refusal&) {
  return std::nullopt;
}

/// Warns if integer division rounds a fraction, or rounds any value to 0. Rounding a count may be intended.
void check_division(Inspection& inspection, const std::string& name, const Knob& knob, double value) {
  const std::string text = inspection.original().text(name).value_or("");
  if (text.find('/') == std::string::npos || (value != 0 && knob.range.max > 1)) return;
  const auto exact = with_exact_division(text);
  if (!exact || std::abs(*exact - value) < 1e-12) return;
  inspection.warn(
      name, fmt::format("{} is '{:.200}', which is {:g}: integers divide as integers", name, text, value),
      fmt::format("write {:g}, or give one of the numbers a decimal point", *exact));
}

bool is_limit(const Knob& knob) {
  return knob.name == "<name>_LIMIT" || knob.name.starts_with("CONCURRENCY_LIMIT_DEFAULT");
}

void check_limit(Inspection& inspection, const std::string& name, double value) {
  if (value < 0) {
    inspection.warn(name, fmt::format("{} is {:g}, so no job that names this limit can start", name, value),
                    "write 0 or more; for no limit, remove the line");
  } else if (cycle::parse_limits(name).empty()) {
    inspection.warn(name, fmt::format("{} has no effect, because no job can name this limit", name),
                    "name it with one word, or two joined by a dot, each beginning with a letter");
  }
}

}  // namespace

void check_types(Inspection& inspection) {
  for (const std::string& name : inspection.original().names()) {
    const Knob* knob = config::find_knob(name);
    if (knob == nullptr || !is_strictly_typed(*knob)) continue;
    inspection.attempt([&](const Configuration& knobs) { read_as(knob->type, knobs, name); });
  }
}

void check_numbers(Inspection& inspection, const NameSet& meant_as_knobs) {
  for (const std::string& name : inspection.original().names()) {
    const Knob* knob = config::find_knob(name);
    if (knob == nullptr || knob->type != KnobType::real || inspection.was_refused(name)) continue;
    if (is_limit(*knob) && !meant_as_knobs.contains(name)) continue;
    try {
      const auto value = inspection.original().optional_real(name);
      if (value) check_division(inspection, name, *knob, *value);
      if (value && is_limit(*knob)) check_limit(inspection, name, *value);
    } catch (const InputError& error) {
      // Nothing reads this knob, or it would have been refused. check_names() warns of such knobs.
      if (!is_limit(*knob)) continue;
      const Diagnostic& cause = error.diagnostic();
      const auto macro = bare_macro_in(inspection.original(), name);
      inspection.add(Severity::warning, inspection.original().diagnostic(
                                            name, cause.message + "; no job that names this limit can start",
                                            macro ? fmt::format("write $({})", *macro)
                                                  : "write the number of units that jobs may hold at once",
                                            cause.fault));
    }
  }
}

}  // namespace parley::check
