#pragma once

#include <fmt/core.h>

#include <cstddef>
#include <string>
#include <string_view>

namespace parley {

/// Writes the control characters of `text`, except those in `kept`, as \xNN, so that users' text can neither
/// steer a terminal nor begin a line of its own.
[[nodiscard]] inline std::string printable(std::string_view text, std::string_view kept = "") {
  // Nearly all text has none, and a loop without a branch finds that out quickly.
  unsigned char is_suspect = 0;
  for (const unsigned char byte : text)
    is_suspect |= static_cast<int>(byte < 0x20) | static_cast<int>(byte >= 0x7f);
  if (is_suspect == 0) return std::string{text};
  std::string result;
  for (std::size_t i = 0; i < text.size(); ++i) {
    const auto byte = static_cast<unsigned char>(text[i]);
    const auto next = static_cast<unsigned char>(i + 1 < text.size() ? text[i + 1] : 0);
    if (byte == 0xc2 && next >= 0x80 && next < 0xa0) {  // U+0080 to U+009F, in UTF-8
      result += fmt::format("\\x{:02x}\\x{:02x}", byte, next);
      ++i;
    } else if ((byte < 0x20 || byte == 0x7f) && kept.find(text[i]) == std::string_view::npos) {
      result += fmt::format("\\x{:02x}", byte);
    } else {
      result += text[i];
    }
  }
  return result;
}

/// The start of a text from the network, which may be of any length and need not be UTF-8. Bytes outside
/// ASCII are written as \xNN too.
[[nodiscard]] inline std::string printable_excerpt(std::string_view text, std::size_t max_bytes = 200) {
  std::string result;
  for (const char c : printable(text.substr(0, max_bytes))) {
    const auto byte = static_cast<unsigned char>(c);
    result += byte < 0x80 ? std::string{c} : fmt::format("\\x{:02x}", byte);
  }
  return result;
}

}  // namespace parley
