#include "classad/formats/json_string.hpp"

#include <algorithm>
#include <array>
#include <charconv>
#include <cstdint>
#include <iterator>

#include <boost/locale/utf.hpp>

namespace parley::classad {
namespace {

namespace utf = boost::locale::utf;

/// Removes the `\uXXXX` that the text starts with.
std::optional<std::uint16_t> take_code_unit(std::string_view& text) {
  constexpr std::size_t kLength = 6;
  if (text.size() < kLength || !text.starts_with("\\u")) return std::nullopt;
  std::uint16_t unit = 0;
  if (std::from_chars(text.data() + 2, text.data() + kLength, unit, 16).ptr != text.data() + kLength)
    return std::nullopt;
  text.remove_prefix(kLength);
  return unit;
}

bool take_escape(std::string_view& text, std::string& out) {
  constexpr std::string_view kLetters = "\"\\/bfnrt";
  constexpr std::string_view kMeanings = "\"\\/\b\f\n\r\t";
  if (const auto letter = text.size() > 1 ? kLetters.find(text[1]) : std::string_view::npos;
      letter != std::string_view::npos) {
    out += kMeanings[letter];
    text.remove_prefix(2);
    return true;
  }
  const auto first = take_code_unit(text);
  if (!first) return false;
  if (*first >= 0xDC80 && *first <= 0xDCFF) {
    out += static_cast<char>(*first & 0xFF);
    return true;
  }
  using Utf16 = utf::utf_traits<char16_t>;
  std::array<char16_t, 2> units{*first};
  if (Utf16::is_first_surrogate(*first)) units[1] = take_code_unit(text).value_or(0);
  auto* next = units.begin();
  const utf::code_point point = Utf16::decode(next, units.end());
  if (!utf::is_valid_codepoint(point)) return false;
  utf::utf_traits<char>::encode(point, std::back_inserter(out));
  return true;
}

}  // namespace

std::optional<std::string_view> json_string_at(std::string_view text, std::string& buffer) {
  buffer.clear();
  while (true) {
    const std::string_view plain{text.begin(),
                                 std::ranges::find_if(text, [](char c) { return c == '"' || c == '\\'; })};
    text.remove_prefix(plain.size());
    if (text.starts_with('"')) return buffer.empty() ? plain : buffer.append(plain);
    if (!take_escape(text, buffer.append(plain))) return std::nullopt;
  }
}

}  // namespace parley::classad
