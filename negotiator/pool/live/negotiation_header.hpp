#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "negotiator/cycle/model/cycle_settings.hpp"
#include "negotiator/cycle/model/snapshot.hpp"

// The lines of the ad that opens a negotiation with a schedd, apart from the submitter's name and tag.
namespace parley::pool {

/// Those that are the same for all submitters.
[[nodiscard]] std::vector<std::string> common_header(std::string_view negotiator,
                                                     std::string_view significant_attributes,
                                                     const cycle::CycleSettings& settings);

[[nodiscard]] std::vector<std::string> header_for(const cycle::Queue& queue,
                                                  const cycle::CycleSettings& settings);

}  // namespace parley::pool
