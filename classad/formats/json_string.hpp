#pragma once

#include <optional>
#include <string>
#include <string_view>

namespace parley::classad {

// JSON holds an expression as the string "/Expr(...)/". HTCondor escapes its two slashes, and no others.
inline constexpr std::string_view kJsonExprStart = "/Expr(";
inline constexpr std::string_view kJsonExprEnd = ")/";

[[nodiscard]] constexpr bool looks_like_expression(std::string_view text) {
  return text.starts_with(kJsonExprStart) && text.ends_with(kJsonExprEnd);
}

/// The bytes of the JSON string whose inside `text` starts with; nothing if an escape is bad. They lie in
/// `text` or in `buffer`.
///
/// A ClassAd's string need not be UTF-8, which JSON libraries insist on. HTCondor prints other bytes as they
/// are, and Python's surrogateescape turns them into \udc80 to \udcff. Both are read as those bytes.
[[nodiscard]] std::optional<std::string_view> json_string_at(std::string_view text, std::string& buffer);

}  // namespace parley::classad
