#pragma once

#include <fmt/core.h>

#include <concepts>
#include <cstdint>
#include <string>
#include <string_view>
#include <type_traits>
#include <utility>

namespace parley::web {

/// A piece of HTML. Tags can come only from a literal pattern, because every inserted string is escaped.
class Html {
  template <typename Part>
  using Printed = std::conditional_t<std::is_arithmetic_v<Part>, Part, std::string>;

 public:
  Html() = default;
  /// Attributes in `pattern` must be quoted. A part is a number, a string or more markup.
  template <typename... Parts>
  explicit Html(fmt::format_string<Printed<Parts>...> pattern, const Parts&... parts)
      : text_{fmt::format(pattern, printed(parts)...)} {}

  Html& operator+=(const Html& more) {
    text_ += more.text_;
    return *this;
  }
  [[nodiscard]] const std::string& text() const { return text_; }

 private:
  template <typename Number>
    requires std::is_arithmetic_v<Number>
  static Number printed(Number number) {
    return number;
  }
  static std::string printed(const Html& markup) { return markup.text_; }
  static std::string printed(std::string_view text);

  std::string text_;
};

[[nodiscard]] inline Html plain(std::string_view text) {
  return Html{"{}", text};
}

/// "12,345", "12.3" or "0.012": as many digits as a reader needs.
[[nodiscard]] std::string figure(double number);
/// In the local time zone; `pattern` is strftime's.
[[nodiscard]] std::string time_text(std::int64_t time, const char* pattern = "%Y-%m-%d %H:%M:%S %Z");

}  // namespace parley::web
