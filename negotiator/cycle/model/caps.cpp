#include "negotiator/cycle/model/caps.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>

#include "classad/evaluator.hpp"
#include "classad/expr_pool.hpp"

namespace parley::cycle {
namespace {

// A cap that cannot be read is refused, since a typo must not lift a limit.
void add_caps(const config::Configuration& configuration, const std::string& knob, accounting::GroupId group,
              std::vector<Cap>& caps) {
  const auto refuse = [&](std::string_view problem) {
    return InputError{configuration.diagnostic(
        knob, fmt::format("{} {}", knob, problem),
        "write a number for each resource, as in [ GPUs = 4; Cpus = 40; Memory = 64 * 1024 ]")};
  };
  constexpr std::string_view kNoList = "is no list of resources in brackets";
  if (configuration.text(knob).value_or("").find('[') == std::string::npos) throw refuse(kNoList);
  classad::ExprPool expressions;
  const classad::Expr* written = configuration.expression(knob, expressions);
  const auto* record = classad::without_parentheses(*written).as<classad::Record>();
  if (record == nullptr) throw refuse(kNoList);
  classad::Evaluator evaluator;
  for (const classad::Name& resource : record->ad->layout().names()) {
    const classad::Value value = evaluator.attribute(resource, *record->ad);
    const double max = value.is(classad::Type::boolean) ? -1 : value.number().value_or(-1);
    if (!(max >= 0) || std::isinf(max))
      throw refuse(fmt::format("gives {:.200} no amount of 0 or more", resource.spelling()));
    caps.push_back({group, std::string{resource.spelling()}, max});
  }
}

}  // namespace

std::vector<Cap> read_caps(const config::Configuration& configuration, const accounting::GroupTree& groups,
                           std::vector<Diagnostic>& warnings) {
  std::vector<Cap> caps;
  for (const std::string& knob : configuration.names()) {
    if (!ascii::istarts_with(knob, kCapKnobPrefix) ||
        ascii::trim(configuration.text(knob).value_or("")).empty())
      continue;
    const std::string name = knob.substr(kCapKnobPrefix.size());
    if (const auto group = groups.find(name)) {
      add_caps(configuration, knob, *group, caps);
    } else {
      warnings.push_back(configuration.diagnostic(
          knob, fmt::format("{} has no effect, because {} is not in GROUP_NAMES", knob, name),
          fmt::format("remove it, or add {} to GROUP_NAMES", name)));
    }
  }
  std::ranges::sort(caps, {},
                    [](const Cap& cap) { return std::pair{cap.group, ascii::lower(cap.resource)}; });
  return caps;
}

}  // namespace parley::cycle
