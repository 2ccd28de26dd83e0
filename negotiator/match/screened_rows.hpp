#pragma once

#include <unordered_map>
#include <vector>

#include "negotiator/match/blocks.hpp"
#include "negotiator/match/screen.hpp"

namespace parley::match {

/// The screens of one search, as sets of rows.
class ScreenedRows {
 public:
  /// `row_of(SlotId)` gives the slot's row among `blocks` blocks, if it has one.
  void use(const Screens& screens, std::size_t blocks, const auto& row_of) {
    in_use_.clear();
    for (const Screen* screen : screens) {
      Known& known = known_[screen];
      known.barred.resize(blocks);
      for (; known.seen < screen->barred().size(); ++known.seen) {
        if (const auto row = row_of(screen->barred()[known.seen]))
          known.barred[block_of(*row)] |= bit_of(*row);
      }
      in_use_.push_back(known.barred.data());
    }
  }

  [[nodiscard]] std::size_t screens_known() const { return known_.size(); }

  /// The rows of the block that no screen in use bars.
  [[nodiscard]] Mask open(std::uint32_t block) const {
    Mask rows = ~Mask{0};
    for (const Mask* barred : in_use_) rows &= ~barred[block];
    return rows;
  }

 private:
  struct Known {
    std::vector<Mask> barred;
    std::size_t seen = 0;
  };

  std::unordered_map<const Screen*, Known> known_;
  std::vector<const Mask*> in_use_;
};

}  // namespace parley::match
