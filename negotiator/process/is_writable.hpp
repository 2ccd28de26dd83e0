#pragma once

#include <fcntl.h>
#include <unistd.h>

#include <filesystem>

namespace parley {

/// Whether the file or folder exists, and the effective user may write to it. The disk may still be full.
[[nodiscard]] inline bool is_writable(const std::filesystem::path& path) {
  return faccessat(AT_FDCWD, path.c_str(), W_OK, AT_EACCESS) == 0;
}

}  // namespace parley
