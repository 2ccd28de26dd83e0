#pragma once

namespace parley::daemon {

/// HTCondor's wire format keeps only 30 bits of a real number, so 1 arrives as 0.9999999995. This returns the
/// number with the fewest digits that would arrive as `received`, which is what the user most likely typed.
[[nodiscard]] double as_typed(double received);

}  // namespace parley::daemon
