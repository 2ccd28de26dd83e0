#pragma once

#include <algorithm>
#include <optional>
#include <string_view>

#include "classad/functions/arguments.hpp"

namespace parley::classad {

[[nodiscard]] constexpr std::string_view without_blanks(std::string_view text) {
  while (!text.empty() && kIsBlank(text.front())) text.remove_prefix(1);
  while (!text.empty() && kIsBlank(text.back())) text.remove_suffix(1);
  return text;
}

/// Hands out the items of a string list such as "a, b c", without the empty ones.
class ItemReader {
 public:
  enum class Blanks : bool { trim, keep };

  ItemReader(std::string_view list, const CharacterSet& separators, Blanks blanks = Blanks::trim)
      : rest_{list}, separators_{separators}, blanks_{blanks} {}

  std::optional<std::string_view> next() {
    while (!rest_.empty()) {
      std::string_view item{rest_.begin(), std::ranges::find_if(rest_, separators_)};
      rest_.remove_prefix(std::min(item.size() + 1, rest_.size()));
      if (blanks_ == Blanks::trim) item = without_blanks(item);
      if (!item.empty()) return item;
    }
    return std::nullopt;
  }

 private:
  std::string_view rest_;
  CharacterSet separators_;
  Blanks blanks_;
};

}  // namespace parley::classad
