#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "config/configuration.hpp"

namespace parley::settings {

struct ShutdownRule {
  std::string_view knob;
  std::string_view attribute;
};

inline constexpr ShutdownRule kShutdownRules[] = {{"DAEMON_SHUTDOWN_FAST", "DaemonShutdownFast"},
                                                  {"DAEMON_SHUTDOWN", "DaemonShutdown"}};

struct OwnAttribute {
  std::string name;
  const classad::Expr* value;
};

/// What the configuration adds to the negotiator's ad: the shutdown rules, and the macros that
/// NEGOTIATOR_ATTRS and its kin name. One that cannot be advertised costs only itself, and a warning.
[[nodiscard]] std::vector<OwnAttribute> own_attributes(const config::Configuration& configuration,
                                                       std::string_view local_name, classad::ExprPool& pool,
                                                       std::vector<Diagnostic>& warnings);

}  // namespace parley::settings
