#pragma once

#include <filesystem>
#include <string_view>

namespace parley {

/// Gives the file new content in one step: a reader sees the old or the new, whole, even after a crash.
/// Throws std::system_error, and then the file is as it was.
void replace_file(const std::filesystem::path& path, std::string_view content);

}  // namespace parley
