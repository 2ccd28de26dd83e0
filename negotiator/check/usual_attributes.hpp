#pragma once

#include <cstdint>

#include "negotiator/check/known_ads.hpp"

namespace parley::check {

enum class AdKind : std::uint8_t { slot, job, submitter };

/// The attributes of HTCondor's own that policies are commonly written with, including those that the
/// negotiator adds. One that is listed for any kind is listed for each kind of ad that has it.
[[nodiscard]] const NameSet& usual_attributes(AdKind kind);

/// The attributes that parleyd and the collector give to the negotiator's ad. The statistics of a cycle are
/// listed as those of the latest, whose number is 0.
[[nodiscard]] const NameSet& negotiator_attributes();

}  // namespace parley::check
