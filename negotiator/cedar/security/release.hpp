#pragma once

#include <compare>
#include <string_view>

namespace parley::cedar {

/// A release of HTCondor.
struct Release {
  int major = 0;
  int minor = 0;
  int patch = 0;

  /// Reads `23.9.6` or `$CondorVersion: 23.9.6 ...`. Any other text gives 0.0.0.
  [[nodiscard]] static Release parse(std::string_view text);
  [[nodiscard]] bool is_known() const { return major > 0; }
  auto operator<=>(const Release&) const = default;
};

}  // namespace parley::cedar
