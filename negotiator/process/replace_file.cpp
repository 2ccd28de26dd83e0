#include "negotiator/process/replace_file.hpp"

#include <sys/stat.h>
#include <unistd.h>

#include <cerrno>
#include <cstdio>
#include <memory>
#include <system_error>

#include <fmt/core.h>

namespace parley {

void replace_file(const std::filesystem::path& path, std::string_view content) {
  const auto draft = path.parent_path() / fmt::format(".{}.{}.tmp", path.filename().string(), getpid());
  std::error_code ignored;
  std::filesystem::remove(draft, ignored);
  const std::unique_ptr<std::FILE, int (*)(std::FILE*)> file{std::fopen(draft.c_str(), "wxe"), std::fclose};
  struct stat former{};
  if (file && stat(path.c_str(), &former) == 0) fchmod(fileno(file.get()), former.st_mode & ACCESSPERMS);
  if (file && std::fwrite(content.data(), 1, content.size(), file.get()) == content.size() &&
      std::fflush(file.get()) == 0 && fsync(fileno(file.get())) == 0 &&
      std::rename(draft.c_str(), path.c_str()) == 0) {
    return;
  }
  const int cause = errno;
  std::filesystem::remove(draft, ignored);
  throw std::system_error{cause, std::generic_category(), "cannot write " + path.string()};
}

}  // namespace parley
