#pragma once

#include <cstdint>
#include <string>
#include <string_view>

#include "classad/diagnostic.hpp"
#include "config/configuration.hpp"

namespace parley::check {

/// parleyd refuses a configuration that has an error.
enum class Severity : std::uint8_t { warning, error };

/// A diagnostic as `parley check` reports it. It always has a fix.
struct Finding {
  Severity severity = Severity::warning;
  Place place{};
  std::string message{};
  std::string knob{};  ///< Empty if the finding is not about a single knob.
  std::string fix{};
  Fault fault = Fault::other;
};

[[nodiscard]] std::string_view name_of(Severity severity);

/// The finding without its severity, for a log.
[[nodiscard]] Diagnostic to_diagnostic(const Finding& finding);

/// Completes a diagnostic about `configuration`. One without a fix gets a general fix, and one without a
/// place gets the place of its knob.
[[nodiscard]] Finding to_finding(Severity severity, const Diagnostic& diagnostic,
                                 const config::Configuration& configuration);

}  // namespace parley::check
