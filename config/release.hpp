#pragma once

#include <array>
#include <functional>
#include <optional>
#include <string>
#include <string_view>

#include "config/host.hpp"

namespace parley::config {

/// A release of HTCondor, such as {25, 7, 2}.
using Release = std::array<int, 3>;
/// For code that seldom needs the release, which takes reading a file.
using LazyRelease = std::function<Release()>;

/// The release whose language Parley follows where no HTCondor is installed.
inline constexpr Release kAssumedRelease{25, 7, 2};

[[nodiscard]] std::string release_text(const Release& release);
/// Reads `23.9.6` or `$CondorVersion: 23.9.6 ...`. Any other text gives 0.0.0.
[[nodiscard]] Release release_in(std::string_view text);

/// The release of the HTCondor whose programs the settings point to. It reads a program, and runs none.
[[nodiscard]] std::optional<Release> installed_release(const Settings& settings);

}  // namespace parley::config
