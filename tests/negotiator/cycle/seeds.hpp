#pragma once

#include <cstdint>
#include <cstdlib>

namespace parley::test {

/// A number of pools to try, or of things that they must show. With PARLEY_FEWER_SEEDS it is a third of that,
/// for builds that run several times as slowly.
inline std::uint32_t scaled(std::uint32_t usual) {
  return std::getenv("PARLEY_FEWER_SEEDS") != nullptr ? usual / 3 : usual;
}

}  // namespace parley::test
