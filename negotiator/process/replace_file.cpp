#include "negotiator/process/replace_file.hpp"

#include <sys/stat.h>
#include <unistd.h>

#include <cerrno>
#include <cstdio>
#include <memory>
#include <system_error>

#include <fmt/core.h>

namespace parley {
namespace {

/// `fill` gets the draft's name and stream, and returns whether it succeeded.
void replace_through_draft(const std::filesystem::path& path, const auto& fill) {
  const auto draft = path.parent_path() / fmt::format(".{}.{}.tmp", path.filename().string(), getpid());
  std::error_code ignored;
  std::filesystem::remove(draft, ignored);
  const std::unique_ptr<std::FILE, int (*)(std::FILE*)> file{std::fopen(draft.c_str(), "wxe"), std::fclose};
  struct stat former{};
  const bool existed = file && stat(path.c_str(), &former) == 0;
  // Until it is filled, its owner must be able to open it for writing.
  if (existed) fchmod(fileno(file.get()), (former.st_mode & ACCESSPERMS) | S_IRUSR | S_IWUSR);
  try {
    const bool is_filled = file && fill(draft, file.get());
    if (is_filled && existed) fchmod(fileno(file.get()), former.st_mode & ACCESSPERMS);
    if (!is_filled || fsync(fileno(file.get())) != 0 || std::rename(draft.c_str(), path.c_str()) != 0) {
      const int cause = errno;
      throw std::system_error{cause, std::generic_category(), "cannot write " + path.string()};
    }
  } catch (...) {
    std::filesystem::remove(draft, ignored);
    throw;
  }
}

}  // namespace

void replace_file(const std::filesystem::path& path, std::string_view content) {
  replace_through_draft(path, [&](const std::filesystem::path& /*draft*/, std::FILE* file) {
    return std::fwrite(content.data(), 1, content.size(), file) == content.size() && std::fflush(file) == 0;
  });
}

void replace_file_by(const std::filesystem::path& path,
                     const std::function<void(const std::filesystem::path& draft)>& fill) {
  replace_through_draft(path, [&](const std::filesystem::path& draft, std::FILE* /*file*/) {
    fill(draft);
    return true;
  });
}

}  // namespace parley
