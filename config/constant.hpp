#pragma once

#include <charconv>
#include <cstdint>
#include <optional>
#include <string>
#include <string_view>

#include "classad/value.hpp"
#include "config/limits.hpp"

namespace parley::config {

/// The value of a macro's text as a ClassAd expression in an empty ad. If the text does not parse, all of the
/// fields are empty.
struct Constant {
  bool is_string = false;
  std::optional<double> real{};           ///< Set for numbers and booleans.
  std::optional<std::int64_t> integer{};  ///< The same, truncated, if it fits.
  std::string text{};                     ///< Unquoted for a string, and otherwise as HTCondor prints it.
};

[[nodiscard]] Constant evaluate_constant(std::string_view text, Budget& budget);

/// The number that the whole text spells.
template <typename Number>
[[nodiscard]] std::optional<Number> plain_number(std::string_view text) {
  if (text.starts_with('+')) text.remove_prefix(1);
  if (text.find_first_of("nN") != std::string_view::npos) return std::nullopt;  // Neither inf nor nan.
  Number number{};
  const auto [end, error] = std::from_chars(text.data(), text.data() + text.size(), number);
  return error == std::errc{} && end == text.data() + text.size() ? std::optional{number} : std::nullopt;
}

/// `true`, `false`, `yes` or `no`, in any case.
[[nodiscard]] std::optional<bool> truth_word(std::string_view text);

}  // namespace parley::config
