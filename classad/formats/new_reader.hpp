#pragma once

#include <string_view>

#include "classad/formats/document.hpp"

namespace parley::classad {

/// Reads the new-syntax `[ ... ]` that `rest`, the tail of the document, starts with, and removes it.
[[nodiscard]] const Record& take_new_ad(Document& document, std::string_view& rest);

}  // namespace parley::classad
