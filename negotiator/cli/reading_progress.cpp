#include "negotiator/cli/reading_progress.hpp"

#include <fmt/core.h>
#include <unistd.h>

#include <utility>

#include "negotiator/process/printable.hpp"

namespace parley::cli {

void ReadingProgress::operator()(const std::filesystem::path& file, std::optional<std::size_t> bytes) {
  constexpr std::string_view kClearLine = "\x1b[K";
  if (!bytes && std::exchange(shown_, false)) fmt::print(stderr, "{}", kClearLine);
  if (!bytes || Clock::now() < due_) return;
  due_ = Clock::now() + std::chrono::milliseconds{100};
  shown_ = isatty(STDERR_FILENO) != 0;
  if (!shown_) return;
  std::error_code is_pipe;
  const std::uintmax_t size = std::filesystem::file_size(file, is_pipe);
  // The cursor is left at the start, so that an error overwrites the line.
  fmt::print(stderr, "Reading {:.40}: {}{} MB{}\r", printable(file.filename().string()), *bytes / 1'000'000,
             is_pipe ? "" : fmt::format(" of {}", size / 1'000'000), kClearLine);
}

}  // namespace parley::cli
