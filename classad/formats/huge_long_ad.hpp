#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>

#include "classad/diagnostic.hpp"
#include "classad/formats/byte_stream.hpp"

namespace parley::classad {

/// What is kept of an ad of a long file that is past kMaxAdBytes.
struct AbridgedAd {
  /// Its first lines, up to about kMaxAdBytes, each cut off one byte beyond kShortLineBytes.
  std::string text;
  std::uint32_t line_count = 0;       ///< Of the whole ad, with the line that ends it.
  std::string rest;                   ///< What was read beyond the ad.
  bool unterminated = false;          ///< The file ends within a line.
  std::optional<Diagnostic> problem;  ///< Its line counts from 0.
};

/// Reads on to the end of the ad that `start` begins, in bounded memory.
[[nodiscard]] AbridgedAd abridge_ad(std::string_view start, ByteStream& stream);

}  // namespace parley::classad
