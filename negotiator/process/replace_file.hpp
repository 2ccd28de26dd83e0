#pragma once

#include <filesystem>
#include <functional>
#include <string_view>

namespace parley {

/// Gives the file new content in one step: a reader sees the old or the new, whole, even after a crash.
/// Throws std::system_error, and then the file is as it was.
void replace_file(const std::filesystem::path& path, std::string_view content);

/// The same for content that `fill` writes into an empty file, whose name it is given. It may throw.
void replace_file_by(const std::filesystem::path& path,
                     const std::function<void(const std::filesystem::path& draft)>& fill);

}  // namespace parley
