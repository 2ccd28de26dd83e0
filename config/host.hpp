#pragma once

#include <functional>
#include <optional>
#include <string>
#include <string_view>

namespace parley::config {

/// A fact about the machine or process, such as DETECTED_CPUS or TILDE; empty for any other name.
[[nodiscard]] std::string_view detected(std::string_view name);

/// Gives a macro's expanded value.
using Settings = std::function<std::string(std::string_view)>;

/// The machine's names and addresses, such as FULL_HOSTNAME and IP_ADDRESS, which cannot be assigned.
/// Returns nothing for any other name.
/// Only FULL_HOSTNAME may ask DNS, once in a process.
[[nodiscard]] std::optional<std::string> network_identity(std::string_view name, const Settings& settings);

}  // namespace parley::config
