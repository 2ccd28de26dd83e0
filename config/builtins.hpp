#pragma once

#include <string_view>

namespace parley::config {

/// A macro's unexpanded default; empty if it has none. The machine's name and addresses are not among
/// these: they depend on other macros (see host.hpp).
[[nodiscard]] std::string_view builtin(std::string_view name);

}  // namespace parley::config
