#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "negotiator/cedar/security/policy.hpp"
#include "negotiator/cedar/security/security.hpp"

namespace parley::cedar {

/// Reads the SEC_<level>_* knobs of one level. It borrows the configuration, and throws InputError.
class PolicyKnobs {
 public:
  /// The knobs for calling others.
  explicit PolicyKnobs(const config::Configuration& configuration)
      : configuration_{configuration}, levels_{"CLIENT"} {}
  /// The knobs for serving a command of this level.
  PolicyKnobs(const config::Configuration& configuration, Level level);

  [[nodiscard]] SecurityPolicy read() const;
  [[nodiscard]] bool negotiates() const { return requirement("NEGOTIATION") != SecRequirement::never; }
  /// The name of the knob that decides a feature, such as ENCRYPTION.
  [[nodiscard]] std::string knob(std::string_view feature) const;

 private:
  [[nodiscard]] SecRequirement requirement(std::string_view feature) const;

  const config::Configuration& configuration_;
  std::vector<std::string_view> levels_;  ///< The first that sets a knob decides; then DEFAULT does.
};

}  // namespace parley::cedar
