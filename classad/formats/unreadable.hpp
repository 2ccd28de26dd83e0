#pragma once

#include <cstddef>
#include <string>
#include <string_view>
#include <vector>

#include "classad/formats/ad_file.hpp"

// Anyone can submit a value that is past a limit, so it must cost only its own ad. Such a value counts as
// `error`, and the ad gets a note. The note is an attribute, so it stays with the ad when that is saved.
namespace parley::classad {

inline constexpr Name kUnreadableNote{"ParleyUnreadable"};

/// Of an ad that is past kMaxAdBytes, lines up to this length are still read. They say whose it is.
inline constexpr std::size_t kShortLineBytes = 256;

[[nodiscard]] inline bool is_partly_unreadable(const Ad& ad) {
  return ad.defines(kUnreadableNote);
}

[[nodiscard]] std::string note_on_attribute(std::string_view name, std::string_view cause);
[[nodiscard]] std::string note_on_huge_ad();

/// Names each ad that has a note, up to a hundred of them.
[[nodiscard]] std::vector<Diagnostic> unreadable_ads(const AdFile& file);

}  // namespace parley::classad
