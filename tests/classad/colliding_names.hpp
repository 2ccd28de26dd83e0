#pragma once

#include <string_view>

#include "classad/name.hpp"

namespace parley::test {

// A birthday search found these. If the hash changes, find another pair.
inline constexpr std::string_view kOneName = "x3z5wwdba1foja";
inline constexpr std::string_view kOtherName = "xsg3efc4jdixfd";
static_assert(classad::Name{kOneName}.id() == classad::Name{kOtherName}.id());

}  // namespace parley::test
