#pragma once

#include <bit>
#include <cassert>
#include <cstdint>

#include "negotiator/match/strong_index.hpp"

namespace parley::match {

/// A slot's place in an index: 64 times its block, plus its bit.
using Row = Index<struct RowTag>;
/// A set of rows of one block, with one bit for each.
using Mask = std::uint64_t;
inline constexpr std::uint32_t kBlockRows = 64;

[[nodiscard]] constexpr std::uint32_t block_of(Row row) {
  return row.value() / kBlockRows;
}

[[nodiscard]] constexpr std::uint32_t place_in_block(Row row) {
  return row.value() % kBlockRows;
}

[[nodiscard]] constexpr Mask bit_of(Row row) {
  return Mask{1} << place_in_block(row);
}

[[nodiscard]] constexpr Row first_row(std::uint32_t block, Mask rows) {
  assert(rows != 0);
  return Row{(block * kBlockRows) + static_cast<std::uint32_t>(std::countr_zero(rows))};
}

template <typename Visit>
void for_each_row(std::uint32_t block, Mask rows, Visit visit) {
  for (; rows != 0; rows &= rows - 1) visit(first_row(block, rows));
}

/// The rows among `rows` for which `keep` holds.
template <typename Predicate>
[[nodiscard]] Mask rows_where(std::uint32_t block, Mask rows, Predicate keep) {
  Mask kept = 0;
  for_each_row(block, rows, [&](Row row) { kept |= keep(row) ? bit_of(row) : 0; });
  return kept;
}

}  // namespace parley::match
