#pragma once

#include <span>
#include <string_view>

#include "config/release.hpp"

namespace parley::config {

/// In settings, <2> is the second argument, <2|text> has a default, <2+> runs to the last argument, and
/// <2?> is whether it was given.
struct Template {
  std::string_view category;
  std::string_view names;  ///< Several names may share their settings.
  std::string_view settings{};
  std::size_t required_arguments = 0;
  Release since{};  ///< A template that has changed has a row for each form, the oldest first.
};

/// The first release whose templates are not known.
inline constexpr Release kUnknownRelease{25, 15, 0};

/// HTCondor's templates, with those of their settings that reach a negotiator.
[[nodiscard]] std::span<const Template> template_table();

}  // namespace parley::config
