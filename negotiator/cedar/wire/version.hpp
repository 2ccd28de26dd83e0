#pragma once

#include <string_view>

namespace parley::cedar {

/// `$CondorVersion: ... $`: the release whose protocol Parley speaks, with Parley's own as the build.
[[nodiscard]] std::string_view condor_version();
/// `$CondorPlatform: ... $`.
[[nodiscard]] std::string_view condor_platform();

}  // namespace parley::cedar
