#pragma once

#include "negotiator/ads/ad_reader.hpp"
#include "negotiator/ads/attributes.hpp"

namespace parley {

/// Whether the ad of a schedd, or of one of its submitters, says that it keeps to grants. The scheduler of
/// parallel jobs has the same attribute, but never asks START_VANILLA_UNIVERSE.
[[nodiscard]] inline bool takes_grants(const AdReader& ad) {
  return ad.holds(attr::kParleyGrants) &&
         !ad.text(attr::kName).value_or("").starts_with("DedicatedScheduler@");
}

}  // namespace parley
