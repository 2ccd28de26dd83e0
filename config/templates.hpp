#pragma once

#include <string>
#include <string_view>

#include "config/limits.hpp"

namespace parley::config {

/// Whether the template exists or, if the name is empty, whether the category does.
[[nodiscard]] bool has_template(std::string_view category, std::string_view name);

/// The lines that `use category : name(arguments)` stands for. Throws Refusal.
[[nodiscard]] std::string instantiate_template(std::string_view category, std::string_view name,
                                               std::string_view arguments, Budget& budget);

}  // namespace parley::config
