#pragma once

#include <functional>
#include <optional>
#include <string>
#include <string_view>

#include "config/limits.hpp"

namespace parley::config {

/// A macro's expanded value, or nothing if the name was never assigned.
using MacroLookup = std::function<std::optional<std::string>(std::string_view)>;

/// Whether `$name(...)` is a call.
[[nodiscard]] bool is_function(std::string_view name);

/// The text that replaces `$name(body)`. Throws Refusal.
[[nodiscard]] std::string call_function(std::string_view name, std::string_view body,
                                        const MacroLookup& look_up, Budget& budget);

}  // namespace parley::config
