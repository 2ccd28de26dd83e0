#pragma once

#include <algorithm>
#include <charconv>
#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <utility>

#include "classad/ascii.hpp"

namespace parley::cedar {

/// The whole text as a number, or nothing.
template <typename Number = std::int64_t>
[[nodiscard]] std::optional<Number> to_number(std::string_view text, int base = 10) {
  Number number{};
  const auto [end, error] = std::from_chars(text.data(), text.data() + text.size(), number, base);
  return error == std::errc{} && end == text.data() + text.size() ? std::optional{number} : std::nullopt;
}

/// Splits at the first `separator`. If there is none, the first part is the whole text.
[[nodiscard]] inline std::pair<std::string_view, std::string_view> cut(std::string_view text,
                                                                       char separator) {
  const auto at = text.find(separator);
  return {text.substr(0, at), at == std::string_view::npos ? "" : text.substr(at + 1)};
}

[[nodiscard]] inline bool list_has(std::string_view list, std::string_view item) {
  return std::ranges::any_of(ascii::items(list), [&](auto each) { return ascii::iequals(each, item); });
}

inline void add_item(std::string& list, std::string_view item, std::string_view separator = ",") {
  list.append(list.empty() ? "" : separator).append(item);
}

}  // namespace parley::cedar
