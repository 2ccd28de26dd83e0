#pragma once

#include <cstddef>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "config/limits.hpp"

namespace parley::config {

inline constexpr auto kNowhere = std::string_view::npos;

inline constexpr std::string_view kNameCharacters =
    "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789_./";

/// `$(NAME)`, `$(NAME:fallback)` or `$FUNCTION(body)`, within some text.
struct Reference {
  std::size_t begin = 0;
  std::size_t end = 0;
  std::string_view function{};
  std::string_view body{};

  [[nodiscard]] std::string_view name() const { return body.substr(0, body.find(':')); }
  [[nodiscard]] std::optional<std::string_view> fallback() const;
};

/// The first well-formed reference that begins at or after `from`.
[[nodiscard]] std::optional<Reference> next_reference(std::string_view text, std::size_t from,
                                                      Budget& budget);

/// Appends to a value, within the limit on its size.
void grow(std::string& value, std::string_view more, Budget& budget);

/// The trimmed pieces between the commas that stand outside quotes and brackets.
[[nodiscard]] std::vector<std::string_view> split_arguments(std::string_view text);

}  // namespace parley::config
