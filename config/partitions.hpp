#pragma once

#include <cstddef>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "config/configuration.hpp"

// The names of partitions, and the knobs that such a name may prefix.
namespace parley::config {

inline constexpr std::string_view kPartitionsKnob = "PARLEY_PARTITIONS";
/// Holds the slots that no listed partition takes.
inline constexpr std::string_view kDefaultPartition = "default";
inline constexpr std::size_t kMaxPartitions = 256;  ///< With the default one.

/// The listed partitions and then the default one; none if none is listed. The names are not checked.
[[nodiscard]] std::vector<std::string> partition_names(const Configuration& configuration);

/// Throws InputError if a listed name cannot be a partition's.
void check_partition_names(const Configuration& configuration);

/// Whether the name is that of a knob which a partition may set for itself.
[[nodiscard]] bool may_differ_by_partition(std::string_view knob);

/// Whether HTCondor takes this prefix for one of its programs.
[[nodiscard]] bool is_subsystem(std::string_view name);

/// "X" for "accel.X", if that is the partition's name.
[[nodiscard]] std::optional<std::string_view> without_prefix(std::string_view name,
                                                             std::string_view partition);

/// The same for any partition of the configuration. The name of a concurrency limit is left whole.
[[nodiscard]] std::optional<std::string_view> knob_of_partition(std::string_view name,
                                                                const Configuration& configuration);

/// Whether it is a group's static or dynamic quota. A listed partition inherits none.
[[nodiscard]] bool is_quota_knob(std::string_view knob);

/// Whether the partition has its own line for a knob. `view` is from Configuration::for_partition().
[[nodiscard]] bool overrides(const Configuration& view, std::string_view partition, std::string_view knob);

/// A diagnostic from that view, with the knob named as it was written.
[[nodiscard]] Diagnostic as_written(Diagnostic diagnostic, const Configuration& view,
                                    std::string_view partition);

}  // namespace parley::config
