#pragma once

#include <fmt/core.h>

#include <cstddef>
#include <cstdint>
#include <filesystem>
#include <memory>
#include <string_view>
#include <utility>
#include <vector>

/// The process's log, for any thread. At first it goes to standard error.
namespace parley::log {

struct Destination {
  std::filesystem::path file{};  ///< Empty for none.
  std::size_t max_bytes = 0;     ///< Past this the file is rotated; 0 means never.
  std::size_t old_files = 1;
  bool standard_error = true;
};

/// A destination that is open, but not yet in use. If it never is, the file and folders made for it are
/// removed.
class Opened {
 public:
  /// Throws if the file cannot be opened.
  explicit Opened(const Destination& destination);
  Opened(const Opened&) = delete;
  Opened& operator=(const Opened&) = delete;
  ~Opened();

  /// Sends the process's log here.
  void use() &&;

 private:
  struct Logger;
  Opened();

  std::vector<std::filesystem::path> made_;  ///< Innermost first.
  std::unique_ptr<Logger> logger_;
};

/// A fatal message goes to standard error too, whatever the destination.
enum class Level : std::uint8_t { info, warning, error, fatal };

/// Writes one line: control characters are escaped, so a message may hold users' text.
void write(Level level, std::string_view message);

template <typename... Args>
void info(fmt::format_string<Args...> format, Args&&... args) {
  write(Level::info, fmt::format(format, std::forward<Args>(args)...));
}

template <typename... Args>
void warn(fmt::format_string<Args...> format, Args&&... args) {
  write(Level::warning, fmt::format(format, std::forward<Args>(args)...));
}

template <typename... Args>
void error(fmt::format_string<Args...> format, Args&&... args) {
  write(Level::error, fmt::format(format, std::forward<Args>(args)...));
}

}  // namespace parley::log
