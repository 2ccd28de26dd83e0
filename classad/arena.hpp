#pragma once

#include <algorithm>
#include <cstddef>
#include <memory>
#include <memory_resource>
#include <span>
#include <string_view>
#include <type_traits>
#include <utility>

namespace parley::classad {

/// Memory for many small objects that die together. For one thread at a time; moving it moves nothing in it.
class Arena {
 public:
  template <typename T, typename... Arguments>
  [[nodiscard]] T& make(Arguments&&... arguments) {
    return *new (allocate<T>(1)) T{std::forward<Arguments>(arguments)...};
  }

  template <typename T>
  [[nodiscard]] std::span<T> array(std::size_t count) {
    T* items = allocate<T>(count);
    std::uninitialized_value_construct_n(items, count);
    return {items, count};
  }

  template <typename T>
  [[nodiscard]] std::span<T> copy(std::span<const T> items) {
    T* copies = allocate<T>(items.size());
    std::uninitialized_copy(items.begin(), items.end(), copies);
    return {copies, items.size()};
  }

  [[nodiscard]] std::string_view copy(std::string_view text) {
    return {copy(std::span<const char>{text}).data(), text.size()};
  }

  /// Bytes handed out since the last clear().
  [[nodiscard]] std::size_t size() const { return size_; }

  void clear() {
    if (size_ != 0) memory_->resource.release();
    size_ = 0;
  }

 private:
  static std::pmr::memory_resource* blocks();

  // The first block is kept across clear(), so a scratch arena seldom calls the allocator.
  struct Memory {
    alignas(std::max_align_t) std::byte first_block[4096];
    std::pmr::monotonic_buffer_resource resource{first_block, sizeof first_block, blocks()};
  };

  template <typename T>
  T* allocate(std::size_t count) {
    static_assert(std::is_trivially_destructible_v<T>, "an arena runs no destructors");
    const std::size_t bytes = std::max<std::size_t>(sizeof(T[1]) * count, 1);
    size_ += bytes;
    return static_cast<T*>(memory_->resource.allocate(bytes, alignof(T)));
  }

  std::unique_ptr<Memory> memory_ = std::make_unique_for_overwrite<Memory>();
  std::size_t size_ = 0;
};

}  // namespace parley::classad
