#include "classad/literal_text.hpp"

#include <algorithm>
#include <charconv>
#include <cstdint>
#include <cstdlib>

#include "classad/ascii.hpp"

namespace parley::classad {
namespace {

constexpr std::string_view kEscapeLetters = "abfnrtv";
constexpr std::string_view kEscapeMeanings = "\a\b\f\n\r\t\v";

bool is_octal(char c) {
  return c >= '0' && c <= '7';
}

std::size_t skip_digits(std::string_view text, std::size_t at) {
  while (at < text.size() && is_digit(text[at])) ++at;
  return at;
}

std::optional<Value> quick_number(std::string_view text) {
  const std::size_t first = text.starts_with('-') ? 1 : 0;
  std::size_t at = skip_digits(text, first);
  if (at == first) return std::nullopt;
  if (at == text.size()) {
    if (text[first] == '0' && at > first + 1) return std::nullopt;
    return integer_value(text);
  }
  if (text[at] == '.') {
    const std::size_t fraction = at + 1;
    at = skip_digits(text, fraction);
    if (at == fraction) return std::nullopt;
  }
  if (at + 1 < text.size() && ascii::lower(text[at]) == 'e') {
    const std::size_t exponent = at + (text[at + 1] == '+' || text[at + 1] == '-' ? 2 : 1);
    at = skip_digits(text, exponent);
    if (at == exponent) return std::nullopt;
  }
  return at == text.size() ? std::optional{real_value(text)} : std::nullopt;
}

std::optional<Value> quick_string(std::string_view text) {
  if (text.size() < 2 || text.back() != '"') return std::nullopt;
  const auto inside = text.substr(1, text.size() - 2);
  for (const char special : {'"', '\\', '\0'}) {
    if (inside.find(special) != std::string_view::npos) return std::nullopt;
  }
  return Value::string(inside);
}

/// Reads the escape that `text` starts with, the backslash already gone.
char take_escape(std::string_view& text) {
  const char first = text.front();
  text.remove_prefix(1);
  if (!is_octal(first)) {
    const auto letter = kEscapeLetters.find(first);
    return letter != std::string_view::npos ? kEscapeMeanings[letter] : first;
  }
  int code = first - '0';
  for (int more = first <= '3' ? 2 : 1; more > 0 && !text.empty() && is_octal(text.front()); --more) {
    code = (code * 8) + (text.front() - '0');
    text.remove_prefix(1);
  }
  return static_cast<char>(code);
}

}  // namespace

std::optional<Value> quick_literal(std::string_view text) {
  if (text.starts_with('"')) return quick_string(text);
  if (ascii::iequals(text, "true")) return Value::boolean(true);
  if (ascii::iequals(text, "false")) return Value::boolean(false);
  return quick_number(text);
}

Value integer_value(std::string_view text) {
  std::int64_t number = 0;
  std::from_chars(text.data(), text.data() + text.size(), number);
  return Value::integer(number);
}

Value real_value(std::string_view text) {
  double number = 0;
  if (std::from_chars(text.data(), text.data() + text.size(), number).ec != std::errc{}) {
    number = std::strtod(std::string{text}.c_str(), nullptr);  // It tells overflow from underflow.
  }
  return Value::real(number);
}

bool append_unescaped(std::string& out, std::string_view escaped) {
  const std::size_t start = out.size();
  for (auto slash = escaped.find('\\'); slash < escaped.size() - 1; slash = escaped.find('\\')) {
    out += escaped.substr(0, slash);
    escaped.remove_prefix(slash + 1);
    out += take_escape(escaped);
  }
  out += escaped;
  return out.find('\0', start) == std::string::npos;
}

void append_escaped(std::string& out, std::string_view text, char quote) {
  for (const char c : text) {
    const auto byte = static_cast<unsigned char>(c);
    if (c == '\\' || c == quote) {
      out += {'\\', c};
    } else if (byte >= ' ' && byte <= '~') {
      out += c;
    } else if (const auto meaning = kEscapeMeanings.find(c); meaning != std::string_view::npos) {
      out += {'\\', kEscapeLetters[meaning]};
    } else {
      out += '\\';
      for (const int shift : {6, 3, 0}) out += static_cast<char>('0' + ((byte >> shift) & 7));
    }
  }
}

std::string old_string_literal(std::string_view text) {
  std::string literal = "\"";
  for (const char c : text) {
    if (c == '"') literal += '\\';
    literal += c;
  }
  return literal + '"';
}

bool is_identifier(std::string_view text) {
  return !text.empty() && !is_digit(text.front()) && std::ranges::all_of(text, is_name_character);
}

bool is_plain_name(std::string_view text) {
  constexpr std::string_view kReserved[] = {"true", "false", "undefined", "error", "is", "isnt"};
  return is_identifier(text) &&
         std::ranges::none_of(kReserved, [&](std::string_view word) { return ascii::iequals(text, word); });
}

}  // namespace parley::classad
