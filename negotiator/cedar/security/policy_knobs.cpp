#include "negotiator/cedar/security/policy_knobs.hpp"

#include <fmt/core.h>

#include "negotiator/cedar/net/text.hpp"
#include "negotiator/cedar/security/access.hpp"
#include "negotiator/process/printable.hpp"

namespace parley::cedar {

PolicyKnobs::PolicyKnobs(const config::Configuration& configuration, Level level)
    : configuration_{configuration}, levels_{name_of(level)} {
  if (level == Level::advertise_schedd) levels_.push_back(name_of(Level::daemon));
}

SecurityPolicy PolicyKnobs::read() const {
  SecurityPolicy policy{requirement("AUTHENTICATION"), requirement("ENCRYPTION"), requirement("INTEGRITY")};
  for (const std::string& name : configuration_.list(knob("AUTHENTICATION_METHODS"))) {
    const Method method = to_method(name);
    add_item(policy.methods, method == Method::none ? ascii::upper(name) : std::string{name_of(method)});
  }
  policy.duration = std::chrono::seconds{configuration_.integer(knob("SESSION_DURATION"))};
  const std::chrono::seconds lease{configuration_.integer(knob("SESSION_LEASE"))};
  policy.lease = lease.count() > 0 ? lease : policy.duration;
  return policy;
}

std::string PolicyKnobs::knob(std::string_view feature) const {
  for (const std::string_view level : levels_) {
    std::string name = fmt::format("SEC_{}_{}", level, feature);
    if (configuration_.text(name)) return name;
  }
  return fmt::format("SEC_DEFAULT_{}", feature);
}

SecRequirement PolicyKnobs::requirement(std::string_view feature) const {
  const std::string name = knob(feature);
  const std::string word = configuration_.text(name).value_or("OPTIONAL");
  if (const auto found = to_requirement(ascii::trim(word))) return *found;
  throw InputError{configuration_.diagnostic(
      name, fmt::format("{} is '{}': it must be REQUIRED, PREFERRED, OPTIONAL or NEVER", name,
                        printable_excerpt(word)))};
}

}  // namespace parley::cedar
