#pragma once

#include <algorithm>
#include <string_view>

#include "classad/ascii.hpp"
#include "classad/byte_order_mark.hpp"

// What HTCondor's tools, editors and people put around ads, in any format.
namespace parley::classad {

/// Joining files leaves a byte-order mark at the start of any line.
[[nodiscard]] constexpr std::string_view bare_line(std::string_view line) {
  return ascii::trim(without_byte_order_mark(line));
}

/// Whether the text starts with a heading of condor_q or condor_history.
[[nodiscard]] constexpr bool starts_with_banner(std::string_view text) {
  return text.starts_with("-- ") || text.starts_with("***") || text.starts_with("All queues are empty");
}

/// The text without the blanks, banners and `#` lines that it starts with.
[[nodiscard]] constexpr std::string_view skip_banners(std::string_view text) {
  while (true) {
    text.remove_prefix(std::min(text.find_first_not_of(ascii::kBlanks), text.size()));
    if (text.starts_with(kByteOrderMark)) {
      text.remove_prefix(kByteOrderMark.size());
    } else if (starts_with_banner(text) || text.starts_with('#')) {
      text.remove_prefix(std::min(text.find('\n'), text.size()));
    } else {
      return text;
    }
  }
}

}  // namespace parley::classad
