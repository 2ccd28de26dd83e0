#pragma once

#include <string_view>

namespace parley::config {

/// What a knob does to a cycle.
struct KnobEffect {
  bool decides = false;  ///< Who gets which slot depends on it.
  /// Why a single cycle may not show a change to it, as a sentence without its subject and full stop.
  std::string_view caveat{};
};

/// A knob has the effect of its section of the table, with a few exceptions. Any name may be asked about.
[[nodiscard]] KnobEffect effect_of(std::string_view name);

}  // namespace parley::config
