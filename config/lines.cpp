#include "config/lines.hpp"

#include <algorithm>

#include "classad/ascii.hpp"

namespace parley::config {

std::optional<Line> Lines::next() {
  while (!rest_.empty()) {
    const std::string_view first = physical_line();
    std::string_view piece = ascii::trim(first);
    if (piece.empty() || piece.starts_with('#')) continue;
    Line line{.number = number_, .indent = first.find_first_not_of(ascii::kBlanks)};
    while (piece.ends_with('\\')) {
      line.text += piece.substr(0, piece.size() - 1);
      piece = ascii::trim(physical_line());
      if (piece.starts_with('#')) {
        // HTCondor keeps a comment's last character here, whether or not it is a backslash.
        piece = piece.substr(piece.size() - 1);
        if (piece != "\\") line.stray_comment = number_;
      }
    }
    line.text += piece;
    if (!line.text.empty()) return line;
  }
  return std::nullopt;
}

std::string_view Lines::physical_line() {
  const std::string_view line = rest_.substr(0, rest_.find('\n'));
  rest_.remove_prefix(std::min(line.size() + 1, rest_.size()));
  ++number_;
  return line;
}

}  // namespace parley::config
