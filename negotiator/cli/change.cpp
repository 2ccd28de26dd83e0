#include "negotiator/cli/change.hpp"

#include <algorithm>

#include <fmt/format.h>

#include "negotiator/check/check.hpp"

namespace parley::cli {

Change::Change(const Arguments& arguments)
    : assignments_{arguments.values("set")},
      other_{.file = arguments.value("with"), .local_name = arguments.value("local-name").value_or("")} {
  assignments_.insert(assignments_.end(), arguments.operands.begin(), arguments.operands.end());
  for (const std::string& assignment : assignments_) {
    if (assignment.find('=') == std::string::npos)
      throw UsageError{fmt::format("expected NAME=VALUE, not '{}'", assignment)};
  }
}

config::Configuration Change::applied_to(const config::Configuration& present) const {
  config::Configuration changed = other_.file ? config::Configuration::load(other_) : present;
  for (const std::string& assignment : assignments_) changed = changed.with(assignment);
  return changed;
}

std::string Change::text() const {
  std::vector<std::string> parts = assignments_;
  if (other_.file) parts.insert(parts.begin(), other_.file->string());
  return fmt::to_string(fmt::join(parts, ", "));
}

void warn_of_new_findings(const config::Configuration& present, const config::Configuration& changed) {
  const std::vector<check::Finding> known = check::check_configuration(present);
  for (const check::Finding& finding : check::check_configuration(changed)) {
    if (std::ranges::count(known, finding.message, &check::Finding::message) == 0)
      warn(to_string(to_diagnostic(finding)));
  }
}

}  // namespace parley::cli
