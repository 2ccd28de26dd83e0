#pragma once

#include <string>
#include <string_view>

#include "negotiator/html/html.hpp"

namespace parley::web {

/// A whole page, which needs no other file.
[[nodiscard]] std::string document(std::string_view title, const Html& header, const Html& content);
/// The one that every document() holds.
[[nodiscard]] std::string_view style_sheet();

[[nodiscard]] Html card(std::string_view title, const Html& content);
/// A side remark.
[[nodiscard]] Html note(std::string_view text);

}  // namespace parley::web
