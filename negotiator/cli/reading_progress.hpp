#pragma once

#include <chrono>
#include <cstddef>
#include <filesystem>
#include <optional>

namespace parley::cli {

/// Shows on a terminal how far reading has come, once that has taken a while.
class ReadingProgress {
 public:
  /// Without `bytes` the file is done, and the line is cleared.
  void operator()(const std::filesystem::path& file, std::optional<std::size_t> bytes);

 private:
  using Clock = std::chrono::steady_clock;

  Clock::time_point due_ = Clock::now() + std::chrono::milliseconds{500};
  bool shown_ = false;
};

}  // namespace parley::cli
