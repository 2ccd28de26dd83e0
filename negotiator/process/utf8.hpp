#pragma once

#include <string>
#include <string_view>

namespace parley {

/// With U+FFFD for bytes that are not UTF-8.
[[nodiscard]] std::string as_utf8(std::string_view bytes);

}  // namespace parley
