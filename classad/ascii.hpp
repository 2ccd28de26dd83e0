#pragma once

#include <algorithm>
#include <compare>
#include <string>
#include <string_view>
#include <vector>

// HTCondor's text is bytes, and only ASCII has case, whatever the locale.
namespace parley::ascii {

inline constexpr std::string_view kBlanks = " \t\r\n\f\v";

[[nodiscard]] constexpr char lower(char c) {
  return c >= 'A' && c <= 'Z' ? static_cast<char>(c - 'A' + 'a') : c;
}

[[nodiscard]] constexpr char upper(char c) {
  return c >= 'a' && c <= 'z' ? static_cast<char>(c - 'a' + 'A') : c;
}

[[nodiscard]] inline std::string lower(std::string_view text) {
  std::string result{text};
  for (char& c : result) c = lower(c);
  return result;
}

[[nodiscard]] inline std::string upper(std::string_view text) {
  std::string result{text};
  for (char& c : result) c = upper(c);
  return result;
}

[[nodiscard]] constexpr std::strong_ordering icompare(std::string_view a, std::string_view b) {
  return std::lexicographical_compare_three_way(a.begin(), a.end(), b.begin(), b.end(), [](char x, char y) {
    return static_cast<unsigned char>(lower(x)) <=> static_cast<unsigned char>(lower(y));
  });
}

[[nodiscard]] constexpr bool iequals(std::string_view a, std::string_view b) {
  return a.size() == b.size() && std::is_eq(icompare(a, b));
}

[[nodiscard]] constexpr bool istarts_with(std::string_view text, std::string_view prefix) {
  return iequals(text.substr(0, prefix.size()), prefix);
}

/// Orders a map's keys without regard to case.
struct ILess {
  using is_transparent = void;
  constexpr bool operator()(std::string_view a, std::string_view b) const {
    return std::is_lt(icompare(a, b));
  }
};

[[nodiscard]] constexpr std::string_view trim(std::string_view text) {
  const auto first = text.find_first_not_of(kBlanks);
  if (first == std::string_view::npos) return {};
  return text.substr(first, text.find_last_not_of(kBlanks) - first + 1);
}

/// The items of a list as HTCondor writes them, without the empty ones.
[[nodiscard]] inline std::vector<std::string_view> items(std::string_view list,
                                                         std::string_view separators = ", \t\r\n") {
  std::vector<std::string_view> found;
  for (auto start = list.find_first_not_of(separators); start != std::string_view::npos;) {
    const auto end = list.find_first_of(separators, start);
    found.push_back(list.substr(start, end - start));
    start = list.find_first_not_of(separators, end);
  }
  return found;
}

}  // namespace parley::ascii
