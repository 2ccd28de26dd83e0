#pragma once

#include <functional>
#include <string_view>
#include <utility>
#include <vector>

#include "classad/diagnostic.hpp"
#include "config/macro_table.hpp"
#include "config/release.hpp"

namespace parley::config {

/// The `if` blocks that are open in one file.
class Conditions {
 public:
  /// Gives HTCondor's release to the condition at a place.
  using AskRelease = std::function<Release(const Place&)>;

  Conditions(const MacroTable& macros, Budget& budget, AskRelease ask_release)
      : macros_{macros}, budget_{budget}, ask_release_{std::move(ask_release)} {}

  /// Acts on `if`, `elif`, `else` or `endif`; false for any other word. Throws Refusal.
  bool follow(std::string_view word, std::string_view condition, const Place& place);
  /// Whether the current line is in a branch that is taken.
  [[nodiscard]] bool active() const { return blocks_.empty() || blocks_.back().active; }
  /// Throws InputError if a block is still open.
  void finish() const;

 private:
  struct Block {
    Place place;
    bool settled;  ///< No later branch can be taken.
    bool active = false;
    bool had_else = false;
  };

  [[nodiscard]] bool holds(std::string_view condition, const Place& place) const;

  const MacroTable& macros_;
  Budget& budget_;
  AskRelease ask_release_;
  std::vector<Block> blocks_;
};

}  // namespace parley::config
