#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "config/configuration.hpp"

// Comparing, copying and saving the part of a configuration that decides who gets which slot.
namespace parley::config {

/// Whether the name is that of such a knob, without a prefix of NEGOTIATOR.
[[nodiscard]] bool is_deciding_knob(std::string_view name);

/// The macros that this value of NEGOTIATOR_MATCH_EXPRS makes decide too. A knob is never among them, since
/// the value may come from another machine.
[[nodiscard]] std::vector<std::string> match_macros(std::string_view match_exprs);

/// Those knobs and macros that are set, with the knobs of partitions under their prefixes. One that cannot be
/// expanded is left out.
[[nodiscard]] KnobValues deciding_knobs(const Configuration& configuration);

/// Whether the macro means the same in both, however it is spelt and whether it is set or a default.
[[nodiscard]] bool has_same_value(std::string_view name, const Configuration& one,
                                  const Configuration& other);

/// The knobs for which the two would decide differently, sorted.
[[nodiscard]] std::vector<std::string> deciding_differences(const Configuration& one,
                                                            const Configuration& other);

/// `own`, changed to decide as `other` does. An assignment that is right stays, with its references to
/// macros. `source` is what messages call the place of the new values.
[[nodiscard]] Configuration deciding_as(Configuration own, const Configuration& other,
                                        const std::string& source);

/// A configuration file that sets these values, and does nothing else whatever they are.
[[nodiscard]] std::string file_text(const KnobValues& values);

}  // namespace parley::config
