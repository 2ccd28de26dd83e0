#pragma once

#include <cstdint>
#include <string>
#include <string_view>

#include "classad/diagnostic.hpp"
#include "config/configuration.hpp"

namespace parley::check {

/// An error is what parleyd refuses.
enum class Severity : std::uint8_t { warning, error };

struct Finding {
  Severity severity = Severity::warning;
  Place place{};
  std::string knob{};  ///< Empty if it is about no one knob.
  std::string message{};
  std::string fix{};
};

[[nodiscard]] std::string_view name_of(Severity severity);

/// The finding as one line of a log: "message; fix".
[[nodiscard]] Diagnostic to_diagnostic(const Finding& finding);

/// Picks the knob and the advice out of what some reader of `configuration` had to say.
[[nodiscard]] Finding to_finding(Severity severity, const Diagnostic& diagnostic,
                                 const config::Configuration& configuration);

}  // namespace parley::check
