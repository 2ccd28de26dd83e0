#pragma once

#include <fmt/core.h>

#include <cstddef>
#include <cstdint>
#include <filesystem>
#include <string_view>
#include <utility>

/// The process's log, for any thread. Until open() it goes to standard error.
namespace parley::log {

struct Destination {
  std::filesystem::path file{};  ///< Empty for none.
  std::size_t max_bytes = 0;     ///< Past this the file is rotated; 0 means never.
  std::size_t old_files = 1;
  bool standard_error = true;
};

/// Throws, and keeps the present destination, if the file cannot be opened.
void open(const Destination& destination);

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
