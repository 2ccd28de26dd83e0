#pragma once

#include <cstdint>

#include "tests/negotiator/match/match_pool.hpp"

namespace parley::test {

enum class SlotMix : std::uint8_t { all, idle, occupied, partitionable, parents };

struct PoolRecipe {
  unsigned slots = 60;
  unsigned policies = 3;  ///< How many sets of expressions the slots share among them.
  SlotMix mix = SlotMix::all;
  unsigned cores = 8;  ///< The most that a partitionable slot has.
  unsigned jobs = 60;
  unsigned clusters = 16;
  unsigned longest_run = 3;  ///< The most jobs that are taken from one cluster in a row.
  // These take the place of what is drawn.
  AdText knobs{};
  AdText in_every_slot{};
  AdText in_every_job{};
};

/// The same pool for the same seed. Most clusters differ from an earlier one in a single attribute, which is
/// where a wrong grouping of jobs shows.
[[nodiscard]] MatchPoolText random_ads(std::uint32_t seed, const PoolRecipe& recipe);

}  // namespace parley::test
