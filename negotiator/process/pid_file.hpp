#pragma once

#include <filesystem>

namespace parley {

/// A file that holds the process's id while this lives. If it cannot be written, the log says so.
class PidFile {
 public:
  explicit PidFile(const std::filesystem::path& path);
  PidFile(const PidFile&) = delete;
  PidFile& operator=(const PidFile&) = delete;
  ~PidFile();

 private:
  std::filesystem::path written_;
};

}  // namespace parley
