#include "negotiator/process/rotating_file.hpp"

#include <fcntl.h>
#include <sys/stat.h>
#include <unistd.h>

#include <algorithm>
#include <cerrno>
#include <ctime>
#include <set>
#include <system_error>

#include <fmt/chrono.h>

namespace parley {
namespace {

namespace fs = std::filesystem;

void append_to(const fs::path& path, std::string_view text) {
  // A pipe that nobody reads must not block the caller.
  const int file = open(path.c_str(), O_WRONLY | O_APPEND | O_CREAT | O_CLOEXEC | O_NONBLOCK, DEFFILEMODE);
  for (ssize_t written = 0; file >= 0 && !text.empty(); text.remove_prefix(written)) {
    written = write(file, text.data(), text.size());
    if (written < 0) break;
  }
  const int cause = errno;
  if (file >= 0) close(file);
  if (!text.empty()) throw std::system_error{cause, std::generic_category(), "cannot write " + path.string()};
}

/// The oldest first.
std::set<fs::path> files_with_times(const fs::path& path) {
  const std::string shape = path.filename().string() + ".00000000T000000";
  const auto is_digit = [](char c) { return c >= '0' && c <= '9'; };
  const auto fits = [&](char found, char wanted) {
    return wanted == '0' ? is_digit(found) : found == wanted;
  };
  std::set<fs::path> found;
  for (const fs::path& each : fs::directory_iterator{fs::absolute(path).parent_path()}) {
    const std::string name = each.filename();
    if (name.starts_with(path.filename().string()) && std::ranges::equal(name, shape, fits))
      found.insert(each);
  }
  return found;
}

void rotate(const fs::path& path, std::size_t old_files) {
  if (old_files <= 1) return fs::rename(path, fs::path{path}.concat(".old"));
  std::set<fs::path> old = files_with_times(path);
  const fs::path next =
      fs::absolute(path).concat(fmt::format(".{:%Y%m%dT%H%M%S}", fmt::localtime(std::time(nullptr))));
  if (old.contains(next)) return;  // It was rotated in this very second.
  fs::rename(path, next);
  for (; old.size() >= old_files; old.erase(old.begin())) fs::remove(*old.begin());
}

}  // namespace

void RotatingFile::append(std::string_view lines) const {
  if (lines.empty()) return;
  // Rotating renames, which must not happen to /dev/null, a pipe or a link.
  if (max_bytes > 0 && fs::is_regular_file(fs::symlink_status(path)) && fs::file_size(path) >= max_bytes)
    rotate(path, old_files);
  append_to(path, lines);
}

}  // namespace parley
