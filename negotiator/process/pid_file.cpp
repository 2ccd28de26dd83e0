#include "negotiator/process/pid_file.hpp"

#include <unistd.h>

#include <fstream>

#include "negotiator/process/log.hpp"

namespace parley {

PidFile::PidFile(const std::filesystem::path& path) {
  if (std::ofstream{path} << getpid() << '\n' << std::flush) {
    written_ = path;
  } else {
    log::warn("cannot write the process id to {}", path.string());
  }
}

PidFile::~PidFile() {
  std::error_code ignored;
  // It may be /dev/null.
  if (std::filesystem::is_regular_file(written_, ignored)) std::filesystem::remove(written_, ignored);
}

}  // namespace parley
