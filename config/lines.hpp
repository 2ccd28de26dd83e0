#pragma once

#include <cstddef>
#include <optional>
#include <string>
#include <string_view>

namespace parley::config {

struct Line {
  std::string text{};      ///< Without indentation; continuations are joined.
  std::size_t number = 0;  ///< Of its first physical line.
  std::size_t indent = 0;
  std::size_t stray_comment = 0;  ///< The number of a comment line that ended a continuation, or 0.
};

/// The lines of a file that are neither blank nor comments.
class Lines {
 public:
  explicit Lines(std::string_view text) : rest_{text} {}

  [[nodiscard]] std::optional<Line> next();

 private:
  std::string_view physical_line();

  std::string_view rest_;
  std::size_t number_ = 0;
};

}  // namespace parley::config
