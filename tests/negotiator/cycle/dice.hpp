#pragma once

#include <cstdint>
#include <initializer_list>
#include <random>

namespace parley::test {

/// Seeded random numbers that are the same with every standard library.
class Dice {
 public:
  explicit Dice(std::uint32_t seed) : random_{seed} {}
  int operator()(int least, int most) { return least + static_cast<int>(random_() % (most - least + 1)); }

  template <typename Item>
  Item pick(std::initializer_list<Item> items) {
    return items.begin()[random_() % items.size()];
  }

 private:
  std::mt19937 random_;
};

}  // namespace parley::test
