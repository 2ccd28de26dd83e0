#pragma once

#include <filesystem>
#include <string_view>

namespace parley {

/// Gives the file new content in one step: a reader sees the old or the new, whole, even after a crash.
/// Throws std::system_error, and then the file is as it was.
void replace_file(const std::filesystem::path& path, std::string_view content);

/// Whether the file's folder exists and may be written to. replace_file() can still find the disk full.
[[nodiscard]] bool may_replace_file(const std::filesystem::path& path);

}  // namespace parley
