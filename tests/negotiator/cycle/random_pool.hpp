#pragma once

#include <cstdint>

#include "tests/negotiator/cycle/test_pool.hpp"

namespace parley::test {

/// A pool whose expressions try every way through the index, and every way around it.
[[nodiscard]] PoolText random_pool(std::uint32_t seed, int machines);

}  // namespace parley::test
