#include <fmt/core.h>

#include <algorithm>

#include "config/knobs.hpp"
#include "config/reference.hpp"
#include "config/spelling.hpp"
#include "negotiator/check/parts.hpp"

namespace parley::check {
namespace {

using config::Configuration;

/// Macros that HTCondor defines, but that may be empty on this machine.
constexpr std::string_view kMayBeEmpty[] = {"CONDOR_HOST",  "DOLLAR",     "IPV4_ADDRESS",
                                            "IPV6_ADDRESS", "IP_ADDRESS", "TILDE"};

bool is_defined(const Configuration& knobs, std::string_view name) try {
  return !knobs.raw(name).empty() || knobs.assignment_of(name) != nullptr ||
         config::find_named_knob(name) != nullptr ||
         std::ranges::count(kMayBeEmpty, ascii::upper(name)) > 0 || knobs.text(name).has_value();
} catch (const InputError&) {
  return true;
}

/// The macros that the knob uses without a fallback, itself or through others, and that are not defined.
NameSet undefined_macros(const Configuration& knobs, const std::string& knob, config::Budget& budget) {
  NameSet undefined;
  NameSet seen;
  for (std::vector<std::string_view> pending{knob}; !pending.empty();) {
    const std::string_view text = knobs.raw(pending.back());
    pending.pop_back();
    for (std::size_t from = 0; const auto reference = config::next_reference(text, from, budget);) {
      // A function's arguments may hold references too.
      from = reference->function.empty() ? reference->end : reference->begin + 1;
      const std::string_view name = reference->name();
      if (!reference->function.empty() || reference->fallback() || !seen.emplace(name).second) continue;
      if (!is_defined(knobs, name)) undefined.emplace(name);
      if (knobs.assignment_of(name) != nullptr) pending.push_back(name);
    }
  }
  return undefined;
}

}  // namespace

void check_references(Inspection& inspection, const NameSet& meant_as_knobs) try {
  const Configuration& knobs = inspection.original();
  const std::vector<std::string> names = knobs.names();
  const std::vector<std::string_view> defined{names.begin(), names.end()};
  config::Budget budget;
  std::size_t count = 0;
  for (const std::string& name : meant_as_knobs) {
    const config::Knob* knob = config::find_knob(name);
    if (knob == nullptr || !knob->why_ignored.empty()) continue;
    // Lists of hosts and files commonly name macros that a site may or may not define.
    if (knob->type == config::KnobType::list && knob->name != "GROUP_NAMES") continue;
    for (const std::string& macro : undefined_macros(knobs, name, budget)) {
      if (++count > Inspection::kMaxErrors) return;
      const auto meant = config::nearest_word(macro, defined, 1);
      inspection.warn(
          name, fmt::format("{} uses $({}), which is not defined for Parley, and so is empty", name, macro),
          meant && *meant != name
              ? fmt::format("write $({}), or define {}", *meant, macro)
              : fmt::format("define {0}. Parley lacks the defaults of other daemons' knobs, so copy any "
                            "value that `condor_config_val {0}` shows. If it may be left out, write $({0}:)",
                            macro));
    }
  }
} catch (const config::Refusal&) {
  return;  // The references are past a limit, which whoever reads the knob reports.
}

}  // namespace parley::check
