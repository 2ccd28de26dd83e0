#pragma once

#include <cstddef>
#include <filesystem>
#include <string_view>

namespace parley {

/// A file of lines that is rotated under HTCondor's names: FILE.old if one old file is kept, and otherwise
/// names such as FILE.20260301T140500.
struct RotatingFile {
  std::filesystem::path path{};
  std::size_t max_bytes = 0;  ///< Once it has reached this, the next lines begin a new file. 0 means never.
  std::size_t old_files = 1;

  /// Opens the file anew each time, so other programs may move it away. Throws std::system_error.
  void append(std::string_view lines) const;
};

}  // namespace parley
