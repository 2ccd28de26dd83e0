#pragma once

#include <utility>
#include <vector>

#include "negotiator/match/blocks.hpp"

namespace parley::cycle {

/// Gathers rows by their blocks.
class RowSet {
 public:
  explicit RowSet(std::uint32_t blocks) : masks_(blocks) {}

  void insert(std::uint32_t block, match::Mask rows) {
    if (masks_[block] == 0) blocks_.push_back(block);
    masks_[block] |= rows;
  }
  void insert(match::Row row) { insert(match::block_of(row), match::bit_of(row)); }

  /// Hands each block and its rows to `take`, and is then empty.
  void drain(const auto& take) {
    for (const std::uint32_t block : blocks_) take(block, std::exchange(masks_[block], 0));
    blocks_.clear();
  }

 private:
  std::vector<match::Mask> masks_;
  std::vector<std::uint32_t> blocks_;
};

}  // namespace parley::cycle
