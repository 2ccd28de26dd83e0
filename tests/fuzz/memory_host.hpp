#pragma once

#include <string_view>

// Stands in for config/source.cpp and config/host.cpp, so that a configuration can run no program, read no
// file and ask for no host's name.
namespace parley::fuzz {

/// What every file holds and every command prints, but for those with "missing" in their names.
inline std::string_view included_text;

}  // namespace parley::fuzz
