#pragma once

#include <optional>
#include <string>
#include <string_view>

#include "classad/value.hpp"

// The spelling of numbers, strings and names.
namespace parley::classad {

/// The value of `text` if it is one plain integer, real, boolean or string, which reads the same in both
/// syntaxes; a string borrows from the text. Nothing means "ask the parser", not "invalid".
[[nodiscard]] std::optional<Value> quick_literal(std::string_view text);

/// The value of a well-formed number. As in HTCondor, an integer too large for 64 bits is 0.
[[nodiscard]] Value integer_value(std::string_view text);
[[nodiscard]] Value real_value(std::string_view text);

/// Appends what the inside of a new-syntax string stands for. False if that holds a NUL.
[[nodiscard]] bool append_unescaped(std::string& out, std::string_view escaped);
/// The reverse, in printable ASCII. `quote` is escaped too.
void append_escaped(std::string& out, std::string_view text, char quote);
/// The text in double quotes, in the old syntax, which escapes nothing but a double quote.
[[nodiscard]] std::string old_string_literal(std::string_view text);

[[nodiscard]] constexpr bool is_digit(char c) {
  return c >= '0' && c <= '9';
}

[[nodiscard]] constexpr bool is_name_character(char c) {
  return (c >= 'a' && c <= 'z') || (c >= 'A' && c <= 'Z') || is_digit(c) || c == '_';
}

/// Letters, digits and underscores, the first no digit.
[[nodiscard]] bool is_identifier(std::string_view text);
/// Whether an expression can hold the name without quotes: an identifier, and no reserved word.
[[nodiscard]] bool is_plain_name(std::string_view text);

}  // namespace parley::classad
