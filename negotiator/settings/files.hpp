#pragma once

#include <filesystem>
#include <optional>
#include <string_view>
#include <vector>

#include "config/configuration.hpp"

namespace parley::settings {

/// The fix for each of missing_ad_file_knobs().
inline constexpr std::string_view kSetBothAdFiles =
    "set both the slots file and the jobs file, or neither for a live pool";

/// The files that parleyd reads and writes in place of a live pool.
struct PoolFiles {
  std::filesystem::path slots;
  std::filesystem::path jobs;
  std::optional<std::filesystem::path> priorities;
  std::optional<std::filesystem::path> matches;
};

/// Whether parleyd negotiates over files of ads rather than in a live pool.
[[nodiscard]] bool names_ad_files(const config::Configuration& configuration);
/// The knobs that negotiating over files requires and that are not set.
[[nodiscard]] std::vector<std::string_view> missing_ad_file_knobs(const config::Configuration& configuration);

/// Requires names_ad_files(). It looks at the file system, to refuse a matches file that would replace
/// something else. Throws InputError.
[[nodiscard]] PoolFiles read_pool_files(const config::Configuration& configuration);

}  // namespace parley::settings
