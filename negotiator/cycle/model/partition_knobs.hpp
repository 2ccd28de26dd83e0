#pragma once

#include "negotiator/cycle/model/cycle_settings.hpp"

namespace parley::cycle {

inline constexpr std::string_view kPartitionKnobPrefix = "PARLEY_PARTITION_";

/// Gives settings that are otherwise complete their partitions. Throws InputError.
void add_partitions(const config::Configuration& configuration, CycleSettings& pool);

}  // namespace parley::cycle
