#pragma once

#include <optional>
#include <string>
#include <string_view>

#include "config/limits.hpp"
#include "config/release.hpp"

namespace parley::config {

/// Whether that release has the template or, if the name is empty, the category.
[[nodiscard]] bool has_template(std::string_view category, std::string_view name, const LazyRelease& release);

/// The lines that `use category : name(arguments)` stands for in that release. Nothing for a template that is
/// unknown, but that may be skipped because the release is newer than Parley. Throws Refusal.
[[nodiscard]] std::optional<std::string> instantiate_template(std::string_view category,
                                                              std::string_view name,
                                                              std::string_view arguments,
                                                              const LazyRelease& release, Budget& budget);

}  // namespace parley::config
