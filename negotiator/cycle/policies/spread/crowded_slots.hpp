#pragma once

#include <deque>
#include <map>

#include "negotiator/cycle/policies/spread/suitable_domains.hpp"
#include "negotiator/match/screen.hpp"

namespace parley::cycle {

/// The slots that searches have found in domains where a set has its fill. Each job of a set would otherwise
/// be offered the machines of all the jobs before it.
class CrowdedSlots {
 public:
  /// For the slots that lack the key, or whose domain has at least `fill` of these members.
  [[nodiscard]] match::Screen& of(const Counts& members, std::int64_t fill) {
    match::Screen*& screen = current_[&members][fill];
    if (screen == nullptr) screen = &all_.emplace_back();
    return *screen;
  }

  void bar(match::Screen& screen, match::SlotId slot) {
    screen.bar(slot);
    ++barred_;
  }

  /// Must be called when a member leaves.
  void forget(const Counts& members) { current_.erase(&members); }

  /// Retires all the screens if they have grown large.
  void make_room() {
    constexpr std::size_t kMaxBarred = 2'000'000;
    if (barred_ < kMaxBarred) return;
    for (; retired_ < all_.size(); ++retired_) all_[retired_] = {};
    current_.clear();
    barred_ = 0;
  }

 private:
  std::map<const Counts*, std::map<std::int64_t, match::Screen*>> current_;
  std::deque<match::Screen> all_;  ///< A matcher knows a screen by its address.
  std::size_t retired_ = 0;
  std::size_t barred_ = 0;
};

}  // namespace parley::cycle
