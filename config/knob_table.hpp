#pragma once

#include "config/knobs.hpp"

// The parts of the table of knobs. Only the files that make up the table include this.
namespace parley::config::table {

using enum KnobType;

inline constexpr double kMaxInteger = std::numeric_limits<std::int32_t>::max();
inline constexpr Range kCount{0, kMaxInteger};
inline constexpr Range kPositiveCount{1, kMaxInteger};
inline constexpr Range kAtLeastOne{.min = 1};

/// The knobs that can change a decision.
[[nodiscard]] std::span<const KnobSection> cycle_sections();
[[nodiscard]] std::span<const KnobSection> daemon_sections();
[[nodiscard]] std::span<const KnobSection> security_sections();
[[nodiscard]] std::span<const KnobSection> network_sections();
/// The knobs that condor_negotiator acts on, and Parley does not.
[[nodiscard]] std::span<const KnobSection> ignored_sections();

}  // namespace parley::config::table
