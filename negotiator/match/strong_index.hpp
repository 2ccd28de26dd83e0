#pragma once

#include <cassert>
#include <compare>
#include <cstddef>
#include <cstdint>
#include <ranges>
#include <span>
#include <vector>

namespace parley {

/// A position in one kind of list. Each `Tag` makes a type of its own, so that a position in one list cannot
/// be used in another.
template <typename Tag>
class Index {
 public:
  constexpr Index() = default;
  constexpr explicit Index(std::size_t value) : value_{static_cast<std::uint32_t>(value)} {}

  [[nodiscard]] constexpr std::uint32_t value() const { return value_; }

  friend constexpr auto operator<=>(Index, Index) = default;
  friend constexpr std::size_t hash_value(Index index) { return index.value_; }

 private:
  std::uint32_t value_ = 0;
};

/// The indexes from `first` up to, but without, `end`.
template <typename I>
[[nodiscard]] constexpr auto indexes(std::size_t first, std::size_t end) {
  return std::views::iota(first, end) | std::views::transform([](std::size_t value) { return I{value}; });
}

/// A vector or span that only an index of type `I` can subscript.
template <typename I, typename List>
class Indexed : public List {
 public:
  using List::List;

  [[nodiscard]] decltype(auto) operator[](I index) {
    assert(index.value() < List::size());
    return List::operator[](index.value());
  }

  [[nodiscard]] decltype(auto) operator[](I index) const {
    assert(index.value() < List::size());
    return List::operator[](index.value());
  }

  [[nodiscard]] auto indexes() const { return parley::indexes<I>(0, List::size()); }
};

template <typename I, typename T>
using IndexedVector = Indexed<I, std::vector<T>>;

template <typename I, typename T>
using IndexedSpan = Indexed<I, std::span<T>>;

}  // namespace parley
